"""Figures as people say them."""


def duration(seconds: float, *, rough: bool = False) -> str:
    if seconds >= 5400:
        return f"{seconds / 3600:.0f} hours"
    if seconds >= 90:
        return f"{seconds / 60:.0f} minutes"
    return f"{max(10, round(seconds, -1)):.0f} seconds" if rough else f"{seconds:.1f} seconds"
