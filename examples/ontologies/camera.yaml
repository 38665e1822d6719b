name: camera
description: A camera, as a shop offers it.

domain:
  class: schema:Product
  keys: [[model]]

pieces:
  model:
    description: The name under which the camera is sold, which is more than its model number.
    type: string
    cardinality: 1
    distinctive: true
    pattern: '^.{3,300}$'
    cues: [product name, product title, item name, model name]
    weak_cues: [model, name, title]
    against: [number, "no", code, sku, section, tab]
    retrieve: [headings, beside_cue, named_elements, metadata, page_title]
    prefer: {is_heading: 4, in_page_title: 5.5, is_whole_text: 0.5, has_digit: 0.7, is_one_word: -2.5, is_link: -0.5, is_site_name: -8}
    property: schema:name

  price:
    description: What a buyer pays now, without delivery.
    type: price
    cardinality: 0..1
    minimum: 3
    maximum: 200000
    cues:
      [price, our price, your price, sale price, selling price, current price, special price, offer price, final price,
       your cost, our cost, sale, on sale, now, now only, you pay]
    weak_cues: [total price, regular price, total, only, cost, buy new, buy now]
    against:
      [list, retail, MSRP, RRP, SRP, suggested, regular, reg, original, orig, was, old, previous, compare, strike, save, saving,
       discount amount, rebate, coupon, shipping, delivery, tax, month, monthly, warranty, used, refurbished, over, under, subtotal,
       payment, mo, lease, S&H, "off", more, ex VAT, exc VAT, excl VAT, excluding VAT, ex GST]
    against_after: ["off", shipping, delivery, rebate, month, mo, per month, a month, more, or more, ex VAT, exc VAT, excl VAT, ex GST]
    prefer: {is_bold: 0.5, is_repeated: 0.3, is_whole_text: 0.7, in_metadata: 1, is_link: -1, is_undercut: -2}
    property: schema:price

  manufacturer:
    type: string
    cardinality: 0..1
    format: organisation
    pattern: '^[^\d;(#][^;(#]{0,50}?(?=\s*(?:[;(]|$))'
    cues: [manufacturer, manufacturer name, manufactured by, made by, brand, brand name, maker, mfr, mfg]
    weak_cues: [by, from, make, vendor, more from]
    cue_meanings: [manufacturer.n.01]
    against:
      [part, number, "no", sku, code, model, warranty, rebate, website, address, description, compatible, sold by, shop by,
       sort by, browse by, search by]
    known:
      [Agfa, Argus, Bell & Howell, BenQ, Blackmagic, Bushnell, Canon, Casio, Cobra, Coby, Concord, DJI, DXG, Epson, Fuji,
       Fujifilm, GE, General Electric, GoPro, Hasselblad, Hewlett-Packard, HP, Insta360, JVC, Kodak, Konica Minolta,
       Kyocera, Leica, Lomography, Mamiya, Minolta, Minox, Nikon, Olympus, OM System, Panasonic, Pentax, Phase One,
       Polaroid, Praktica, Ricoh, Rollei, Sakar, Samsung, Sanyo, SeaLife, Sigma, Sony, Toshiba, Vivitar, Yashica, Zeiss]
    retrieve: [beside_cue, named_elements, metadata, known_values, heading_openings]
    prefer: {in_domain: 2.2, in_metadata: 1, is_proper_name: 0.5, is_whole_text: 0.8, is_sentence: -4, is_site_name: -1}
    property: schema:manufacturer
    class: schema:Organization

relations:
  - {from: price, relation: near, to: model, weight: 2.5}
  - {from: price, relation: below, to: model, weight: 1}
  - {from: manufacturer, relation: named_in, to: model, weight: 2}
  - {from: manufacturer, relation: near, to: model, weight: 1}

asides:
  [related, similar, recommended, recommendation, also bought, also viewed, also like, bought together, recently viewed,
   bestseller, top seller, accessories, accessory, bundle, upsell, cross sell, other seller, buying choice, protection plan,
   service plan, review, comment, carousel]

# With --start, from a site's search form to its pages about cameras.
documents:
  search:
    steps:
      - {do: submit_form, to: results}
  results:
    steps:
      - {do: follow_link, to: camera, listed: true}
      - {do: follow_link, to: results, next: true}
  camera:
    pieces: all
