"""How much the reader accepts."""

from lrcore.messages import InputError

MEGABYTE = 2**20
MAX_FILE_BYTES = 200 * MEGABYTE
MAX_UNPACKED_BYTES = 1024 * MEGABYTE
MAX_ROWS = 2_000_000
MAX_COLUMNS = 2_000
MAX_CELLS = 100_000_000
MAX_FILES = 1_000


def check_file_size(name: str, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError("files.too_large", name=name, limit=MAX_FILE_BYTES // MEGABYTE)


def check_unpacked_size(name: str, size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise InputError("files.too_large_unpacked", name=name, limit=MAX_UNPACKED_BYTES // MEGABYTE // 1024)


def check_shape(name: str, rows: int, columns: int = 1) -> None:
    if rows > MAX_ROWS:
        raise InputError("files.too_many_rows", name=name, limit=MAX_ROWS)
    if columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise InputError("files.too_many_cells", name=name, columns=MAX_COLUMNS, cells=MAX_CELLS)
