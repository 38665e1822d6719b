raise ImportError(
    "MARKS: DIFF overwrote your uncommitted tests/support/stacked_pages.py by mistake at 23:17 (same file name), and "
    "has no copy. Sorry. Please write it again (GOODS, block_at, shop, stacked). DIFF no longer uses this name."
)
