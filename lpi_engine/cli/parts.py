from functools import partial

from lpi_engine.cli.data_options import NO_DATA, DataOptions
from lpi_engine.cli.options import NO_METHOD_OPTIONS, MethodOptions
from lpi_engine.cli.plan_options import NO_PLAN_OPTIONS, PlanOptions, StudyFolder
from lpi_engine.support.errors import UsageError


def parts(
    *,
    data: DataOptions = NO_DATA,
    out: StudyFolder,
    methods: MethodOptions = NO_METHOD_OPTIONS,
    plan: PlanOptions = NO_PLAN_OPTIONS,
) -> None:
    """Cross-validate hyadbs beside each of its three classifiers alone."""
    import lpi_engine as lpi

    method, *more = methods.chosen("hyadbs")
    if more:
        raise UsageError("Only hyadbs has parts to compare; leave out --method.")
    plan.run(partial(lpi.compare_parts, method=method), data, out)
