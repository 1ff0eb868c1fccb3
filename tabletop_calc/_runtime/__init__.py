"""Running long work: compiling, threads and progress. Knows no game and no probability."""
