from pageseg import FilePage
from pageseg.mining.site_templates.batch import strip_pages


def test_a_cut_copy_takes_no_text_from_the_whole_page():
    lines = [
        f"In the year {1900 + number}, the mill ground {number * 7} sacks of rye and sold it." for number in range(60)
    ]

    def story(count):
        return ("<article>" + "".join(f"<p>{line}</p>" for line in lines[:count])).encode()

    pages = [FilePage("whole", story(60)), FilePage("cut", story(30), notes=("Its end is missing.",))]
    assert [page.text.splitlines() for page in strip_pages(pages, print, jobs=1)] == [lines, lines[:30]]
