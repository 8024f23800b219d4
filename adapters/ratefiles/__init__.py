"""Rate books and applications in files: CSV and xlsx, as people save them."""

from adapters.ratefiles.books import load_library

__all__ = ["load_library"]
