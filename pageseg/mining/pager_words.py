"""What the links of a pager say, in the languages of Europe."""

import re
import unicodedata


def words_in(text: str) -> list[str]:
    """In lower case and without accents, which sites leave out or set apart."""
    letters = unicodedata.normalize("NFD", text.casefold())
    return re.findall(r"[^\W\d_]+", "".join(letter for letter in letters if not unicodedata.combining(letter)))


def _words(text: str) -> frozenset[str]:
    return frozenset(words_in(text))


NEXT_WORDS = _words("""
    next older forward weiter nächste nächsten nächster nächstes naechste vor vorwärts ältere volgende verder oudere
    suivant suivante suivants suivantes siguiente siguientes próxima próximo próximos seguinte seguintes següent
    següents hurrengoa hurrengo successivo successiva successivi avanti prossima prossimo seguente succ suiv sig
    următoarea următorul următor următoare înainte nästa næste neste næsta næsti seuraava seuraavat seuraavalle
    järgmine edasi nākamā nākamais nākošā tālāk kitas sekantis toliau pirmyn następna następny następne następnej
    dalej další následující ďalšia ďalší ďalšie ďalej nasledujúca naslednja naprej sljedeća slijedeća sledeća sljedeći
    dalje következő tovább επόμενη επόμενο επόμενα следующая следующий следующие след далее дальше вперёд наступна
    наступний далі вперед наступная далей следваща следващата следващ напред следећа даље следна sonraki ileri tjetra
    tjetër ardhshme nesaf aghaidh jmiss
""")
PAGE_WORDS = _words("""
    page seite pagina página pàgina páxina orria sida side síða sivu lehekülg leht lapa puslapis strona strana stránka
    stran stranica oldal σελίδα страница сторінка старонка страна sayfa faqe faqja tudalen leathanach paġna
""")
FILLERS = PAGE_WORDS | _words("""
    go to the of show see view load results items products posts entries articles topics threads stories comments set
    pages button link arrow icon chevron right pagination keyboard navigate
    zur zu die gehe gehen blättern ergebnisse produkte beiträge einträge naar de ga resultaten berichten
    aller à la résultats produits ir a para resultados productos produtos entradas vai alla risultati prodotti
    gå till til sivulle siirry przejdź do strony na přejít stranu stránku e ar li
""")
"""They may stand beside a word for next. A single thing may not, since a next product is no next page."""
MORE_WORDS = _words("""
    more mehr weitere meer plus davantage más mais més altri altro altre più multe mult fler flere mer mere fleiri
    meira lisää rohkem veel vairāk daugiau więcej více viac več više több továbbiak περισσότερα ещё больше ще більше
    още повече више daha fazla shumë mwy gehiago
""")
LOAD_WORDS = _words("""
    load laden charger cargar carregar carica încarcă ladda indlæs lataa laadi ielādēt įkelti załaduj wczytaj načíst
    načítať naloži učitaj betöltése φόρτωση загрузить завантажити зареди yükle
""")
OTHER_WAYS = _words("""
    prev previous back newer first last end zurück vorherige vorige erste letzte ende eerste laatste précédent
    précédente première dernier dernière fin anterior primera última último ultima ultimo precedente indietro
    föregående sista forrige sidste siste edellinen viimeinen eelmine viimane iepriekšējā pēdējā ankstesnis paskutinis
    poprzednia ostatnia předchozí poslední posledná prejšnja zadnja prethodna posljednja poslednja előző utolsó
    προηγούμενη τελευταία назад предыдущая последняя конец попередня остання предишна последна önceki
""")
"""To the previous page, the first or the last."""
