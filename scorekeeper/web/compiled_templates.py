"""Keeps compiled templates in the data folder: compiling is most of a restart's first page."""

from contextlib import suppress
from pathlib import Path

from jinja2.bccache import Bucket, FileSystemBytecodeCache


class CompiledTemplates(FileSystemBytecodeCache):
    """Jinja checks each against its source, so the folder may be deleted or left at any time."""

    def __init__(self, data_dir: Path) -> None:
        super().__init__(str(data_dir / "compiled"))

    def dump_bytecode(self, bucket: Bucket) -> None:
        # A full disk must not keep a page from being shown.
        with suppress(OSError):
            Path(self.directory).mkdir(exist_ok=True)
            super().dump_bytecode(bucket)
