"""The stand-in for CP-SAT relies on parts of OR-Tools that are not public, and that change."""

SUPPORTED = "9.15"


def check_ortools() -> None:
    advice = f"btsolve.cp_model needs OR-Tools {SUPPORTED}: pip install 'ortools=={SUPPORTED}.*'"
    try:
        import ortools
    except ImportError as error:
        raise ImportError(advice) from error
    version = getattr(ortools, "__version__", "an unknown version")
    if not version.startswith(SUPPORTED + "."):
        raise ImportError(f"{advice}, in place of {version}")
