"""BM25 search over template-free text, with feedback from blocks (Yu, Cai, Wen and Ma, 2003)."""

from pageseg.extras import require_extra

require_extra("search")
