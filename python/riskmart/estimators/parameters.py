"""Types of parameters. A recipe's values are checked against these before anything is fitted."""

from typing import Annotated

from annotated_types import Ge, Gt, Le, Lt

Count = Annotated[int, Ge(1)]
Folds = Annotated[int, Ge(2)]
Replicates = Annotated[int, Ge(2), Le(60)]
Positive = Annotated[float, Gt(0)]
NotNegative = Annotated[float, Ge(0)]
Share = Annotated[float, Ge(0), Le(1)]
PartShare = Annotated[float, Gt(0), Lt(1)]
Seed = Annotated[int, Ge(0)] | None
