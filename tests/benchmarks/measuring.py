"""What the benchmarks of a real server share."""

from tests.processes import python

missed = []


def report(work, figure, target, unit, detail=""):
    over = figure > target
    missed.extend([work] * over)
    print(f"{work:<58}{figure:>7.2f}{unit:<4} target {target:>4}{unit:<4}{'MISSED ' * over}{detail}")


def measured_server(folder, **environment):
    return python(folder, "-m", "tests.benchmarks.server", environment=environment, stderr=None)


def session_of(user):
    from tests.campaigns.table import browser_of

    return browser_of(user).cookies["sessionid"].value
