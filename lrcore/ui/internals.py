"""The two things that Streamlit has no public call for. Check them before raising its cap."""

from collections.abc import Sequence

from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.typing import UploadedFile


def is_back_or_forward() -> bool:
    """Whether the browser's history, and not a control, started this run."""
    context = get_script_run_ctx()
    return bool(context and context.is_history_navigation)


def release_uploads(files: Sequence[UploadedFile]) -> None:
    """Streamlit would keep every file of a replaced widget until the tab closes."""
    context = get_script_run_ctx()
    if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        for file in files:
            context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)
