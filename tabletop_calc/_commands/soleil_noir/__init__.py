"""Soleil Noir's commands, which stand at the root: `calc exact`."""

from tabletop_calc._commands.soleil_noir import hands, opposed
from tabletop_calc._commands.soleil_noir.tables import app

app.registered_commands += hands.app.registered_commands
app.add_typer(opposed.app, name="opposed")
