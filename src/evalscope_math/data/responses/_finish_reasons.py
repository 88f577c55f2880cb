"""Why a server stopped writing."""

_CUT_OFF = frozenset({"length", "max_tokens", "model_length", "max_output_tokens"})


def is_cut_off(finish_reason: object) -> bool:
    return isinstance(finish_reason, str) and finish_reason.strip().lower() in _CUT_OFF
