name: product
description: A product, as any shop offers it.

domain:
  class: schema:Product
  keys: [[sku], [name, brand]]

pieces:
  name:
    type: string
    cardinality: 1
    distinctive: true
    pattern: '^.{2,300}$'
    cues: [product name, product title, item name]
    weak_cues: [name, title]
    retrieve: [headings, named_elements, metadata, page_title]
    prefer: {is_heading: 4, in_page_title: 5.5, is_whole_text: 0.5, is_link: -0.5, is_site_name: -8}
    property: schema:name

  price:
    type: number
    pattern: '[$€£] ?\d[\d.,]*\d|\d[\d.,]* ?[€£]'
    cues: [price, our price, sale price, now, Preis, prix, precio, prezzo]
    against: [list, RRP, was, old, save, shipping, delivery]
    prefer: {is_bold: 0.5, is_whole_text: 0.7, is_link: -1, is_undercut: -2}
    property: schema:price

  currency: {type: string, cues: [currency, price currency], property: "schema:priceCurrency"}
  sku: {type: string, distinctive: true, cues: [SKU, item number, product code], property: "schema:sku"}
  brand: {type: string, format: organisation, cues: [brand, manufacturer], property: "schema:brand", class: "schema:Brand"}
  availability: {type: string, cues: [availability], property: "schema:availability"}

relations:
  - {from: price, relation: near, to: name, weight: 2.5}

asides: [related, similar, recommended, also bought, also viewed, recently viewed, accessories, upsell, review, carousel]

documents:
  search:
    steps:
      - {do: submit_form, to: results}
  results:
    steps:
      - {do: follow_link, to: product, listed: true}
      - {do: follow_link, to: results, next: true}
  product:
    pieces: all
