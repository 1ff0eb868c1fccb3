"""The one name for a numpy array of any shape and type, and the kinds that most kernels take."""

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

Integers = Annotated[Array, np.int64]
Integers2 = Annotated[Array, np.int64, 2]
Integers3 = Annotated[Array, np.int64, 3]
Floats = Annotated[Array, np.float64]
Floats2 = Annotated[Array, np.float64, 2]
Floats3 = Annotated[Array, np.float64, 3]
