"""What a challenger must show to be promoted. docs/scheduling.md gives the reasons."""

import math
from dataclasses import dataclass

from riskmart.errors import TaskError

# Below this calibration slope, outcomes hardly follow the risks, whatever the champion makes of them.
LEAST_SLOPE = 0.5


@dataclass(frozen=True)
class Rule:
    # Of cases, and also of non-cases.
    min_cases: int = 50
    # As a share of the champion's log loss, for the upper end of the paired difference's 95% interval.
    log_loss_margin: float = 0.02
    # How much further than the champion's the intercept may be from 0, and the slope from 1.
    calibration_margin: float = 0.1

    def __post_init__(self) -> None:
        if self.min_cases < 2 or not all(0 <= x < math.inf for x in (self.log_loss_margin, self.calibration_margin)):
            raise TaskError("--min-cases must be 2 or more, and each margin a number of 0 or more.")
