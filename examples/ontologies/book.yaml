name: book
description: A book, as the page of a shop, a library or a publisher describes it.

domain:
  class: schema:Book
  keys: [[isbn_13], [title, author]]

pieces:
  title:
    type: string
    cardinality: 1
    distinctive: true
    pattern: '^.{1,300}$'
    cues: [title, book title, full title, main title, product name]
    against: [subtitle, series, original, section, tab]
    retrieve: [headings, beside_cue, named_elements, metadata, page_title]
    prefer: {is_heading: 4, in_page_title: 4.5, is_whole_text: 0.5, is_link: -0.5, is_site_name: -8}
    property: schema:name

  author:
    type: string
    cardinality: 0..*
    format: person
    cues: [author, by, written by, authored by, author name, writer, byline, personal name]
    weak_cues: [edited by, editor, contributor, creator, compiled by]
    cue_meanings: [writer.n.01]
    against:
      [illustrator, illustrated, translator, translated, narrator, narrated, foreword, foreword by, review, reviewer,
       biography, sold by, shop by, sort by, browse by, search by, more by, also by, read by]
    retrieve: [beside_cue, named_elements, metadata, short_lines]
    require: [is_proper_name, is_not_date]
    prefer: {is_full_name: 1, is_one_word: -2, in_metadata: 1.5, is_link: 0.4, is_site_name: -8}
    property: schema:author
    class: schema:Person

  isbn_13:
    type: string
    cardinality: 0..1
    distinctive: true
    format: isbn
    pattern: '(?<![\d-])97[89](?:[-‐– ]?\d){10}(?!\d)'
    cues: [ISBN-13, ISBN, EAN, EAN-13, GTIN-13]
    weak_cues: [UPC, barcode, SKU, item number, product code]
    prefer: {in_metadata: 2.5, is_repeated: 0.3, is_whole_text: 0.5}
    property: schema:isbn

  publisher:
    type: string
    cardinality: 0..1
    format: organisation
    # The name, up to an edition, a date or a remark that shares its line.
    pattern: '^\d*[^\d;(][^;(]{0,80}?(?=\s*(?:[;(]|\s/|,\s[^,;(]*\d|\s(?:on|in)\s[\w ,]*\d{4}|\s\d{4}$|$))'
    cues: [publisher, published by, publisher name]
    weak_cues: [imprint, vendor, manufacturer, brand, published]
    cue_meanings: [publisher.n.01]
    against: [date, year, review, description, price]
    retrieve: [beside_cue, named_elements, metadata, known_values]
    require: [is_not_date]
    prefer: {is_proper_name: 0.8, in_domain: 2, is_sentence: -4, is_site_name: -1}
    property: schema:publisher
    class: schema:Organization

  publication_date:
    type: string
    cardinality: 0..1
    format: date
    cues:
      - publication date
      - date of publication
      - date published
      - published
      - published on
      - published date
      - publish date
      - publishing date
      - pub date
      - release date
      - date released
      - released
      - publication year
      - year published
      - year of publication
    weak_cues: [date, year, publication, first published, on sale, on sale date, street date, copyright date, copyright year]
    against: [review, reviewed, posted, delivery, shipping, ships, added, born, updated, expires, original, originally]
    property: schema:datePublished

relations:
  - {from: author, relation: near, to: title, weight: 2}
  - {from: isbn_13, relation: near, to: title, weight: 1}
  - {from: publisher, relation: near, to: title, weight: 0.5}
  - {from: publisher, relation: near, to: isbn_13, weight: 0.5}
  - {from: publication_date, relation: near, to: title, weight: 0.5}
  - {from: publication_date, relation: near, to: publisher, weight: 1}
  - {from: publication_date, relation: same_line, to: publisher, weight: 1.5}

asides:
  [related, similar, recommended, recommendation, also bought, also viewed, also like, also by, bought together,
   recently viewed, bestseller, other edition, other format, more books, more by, review, comment, carousel]

# With --start, from a site's search form to its pages about books.
documents:
  search:
    steps:
      - {do: submit_form, to: results}
  results:
    steps:
      - {do: follow_link, to: book, listed: true}
      - {do: follow_link, to: results, next: true}
  book:
    pieces: all
