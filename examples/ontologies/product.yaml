name: product
description: A product, as any shop, marketplace or classified advertisement offers it, in the languages of Europe.

# Words are compared without case and accents. A * stands for any letters, as in Versand* and "*preis".
# Each list goes: English; German, Dutch; Romance; Nordic, Finnic, Baltic; Slavic; the others.

domain:
  class: schema:Product
  keys: [[sku, brand], [name, brand], [sku, name]]

pieces:
  name:
    type: string
    cardinality: 1
    distinctive: true
    pattern: '^.{2,300}$'
    cues: [product name, product title, item name, item title]
    stated_as: {name: 5, title: 3.5}
    against: [category, brand, seller, shop, review, section, tab]
    retrieve: [headings, whole_headings, named_elements, metadata, page_title]
    prefer: {is_heading: 4.5, in_page_title: 5, is_whole_text: 0.5, is_whole_line: 1, is_link: -1, is_site_name: -8}
    property: schema:name

  price:
    description: What a buyer pays now for one, without delivery.
    type: price
    minimum: 0.01
    stated_as:
      {price: 5.8, sale price: 6.5, special price: 6.5, final price: 6.5, current price: 6.5, price current: 6.5,
       selling price: 6.5, sales price: 6.5, price sales: 6.5, offer price: 6.2, discounted price: 6.2, low price: 5,
       min price: 4, product price: 5, formatted price: 5, price formatted: 5, display price: 5, gross price: 5,
       price gross: 5, price amount: 5, min variant price: 4}
    cues:
      [price, our price, your price, sale price, selling price, current price, special price, offer price, final price,
       deal price, buy it now, now, now only, you pay, current bid, asking price,
       Preis, Angebotspreis, Aktionspreis, Sonderpreis, Verkaufspreis, Kaufpreis, Onlinepreis, jetzt, prijs, actieprijs,
       vraagprijs, prix, prix de l'offre, prix promo, prix de vente, precio de oferta,
       precio, prezzo, preço, preț, preu, ahora, agora,
       pris, nupris, kampanjpris, tilbudspris, verð, hinta, hind, soodushind, cena, kaina,
       cijena, цена, ціна, стоимость, вартість, ár, ára, τιμή, fiyat, fiyatı, prezz, praghas]
    weak_cues: [regular price, por]
    against:
      [list price, retail, MSRP, RRP, SRP, MRP, suggested, recommended, original*, was, old, previous*, compare*, before,
       save, saving*, rebate, coupon, voucher, gift card, shipping, postage, delivery, deposit, fee, month*, instal*ment*,
       payments, financ*, credit, warranty, insurance, protection, over, under, above, orders, spend, subtotal, total,
       typical, approx*, unit price, price per, lowest price, ex VAT, exc VAT, excl VAT, excluding VAT, ex tax, used, trade in,
       strikethrough, reference quantity, billing duration, member*, high price, max price,
       UVP, statt, vorher, bisher*, ehemalig*, ursprünglich*, unverbindlich*, Grundpreis, Listenpreis, Streichpreis,
       Originalpreis, niedrigster, spar*, Ersparnis, Versand*, "*versand", Liefer*, versandkostenfrei ab, Bestellwert, Gutschein*,
       Pfand, monatl*, mtl, Raten, Finanzier*, Garantie*, gebraucht, ca, netto, Nettopreis, ohne MwSt,
       adviesprijs, excl btw, ex btw, bespaar*, verzend*, bezorg*, maand*,
       conseillé, ancien, initial, au lieu de, avant, économi*, livraison, frais, port, dès, éco part*, écotaxe, dont, mensual*,
       fois, occasion, environ, soit, HT, sin IVA, sem IVA, IVA esclusa, senza IVA, fără TVA,
       antes, anterior, PVPR, recomendado, ahorr*, envío*, gastos, cuota*, poup*, portes, entrega, frete, prestaç*,
       listino, consigliato, precedente, anziché, invece di, risparmi*, spedizion*, consegna, rate da, usato, circa,
       vechi, PRP, livrare, transport, rata, lunar*, abans, estalvi*, enviament,
       ord pris, ordinarie, tidigare, rek pris, frakt*, fragt*, leverans*, levering*, før, førpris, normalpris, vejl*, veil*,
       exkl moms, ekskl moms, eks mva, jämförpris, jfr, delbetal*, áður, sending*, ovh, ennen, norm, normaalihinta, säästä*, toimitu*, tavahind, tarne*,
       piegāde*, ietaup*, pristatym*, sutaup*,
       dostaw*, wysyłk*, przesyłk*, oszczędz*, najniższa, poprzedni*, katalogowa, regularna, raty,
       doprav*, doruč*, poštovn*, ušetř*, ušetr*, původn*, pôvodn*, běžná, bežná, splát*, bez DPH,
       dostav*, poštnin*, poštarin*, prihran*, ušted*, stara, redna, redovna, obrok*, bez PDV, brez DDV,
       доставк*, достав*, скидк*, знижк*, эконом*, економ*, спест*, уштед*, стар*, кредит*, рассрочк*, бонус*, кешб*, кэшб*,
       szállítás*, eredeti, korábbi, megtakarít*, nettó, μεταφορικ*, αποστολ*, αρχική, κερδ*, δόσ*, όφελος, χωρίς ΦΠΑ,
       kargo*, taksit*, kazanç*, eski]
    against_after:
      ["off", discount, cashback, credit, voucher, coupon, gift card, shipping, postage, delivery, deposit, or more, per month,
       a month, month*, mo, pm, p m, week*, kg, g, l, ml, oz, lb, fl oz, ounce, count, "100", 1 kg, 1 l, per kg, per l,
       per litre, per 100, ex VAT, excl VAT, exc VAT, excluding VAT, ex tax,
       Rabatt, sparen, gespart, Gutschein, Versand*, Pfand, mtl, monat*, pro Monat, im Monat, pro kg, pro l, pro 100, je kg,
       Liter, netto, ohne MwSt, exkl MwSt, excl btw, ex btw, korting, per maand, verzendkosten,
       de réduction, de remise, offert*, d'achat*, d'éco*, de frais, moi, par mois, le kg, le litre, HT,
       de descuento, dto, mes, al mes, sin IVA, de desconto, por mês, di sconto, mese, al mese, al kg, al litro, luna, pe luna,
       sem IVA, IVA esclusa, senza IVA, fără TVA, exkl moms, ekskl moms, eks mva, χωρίς ΦΠΑ, без НДС, без ПДВ, без ДДС,
       mån*, mnd, md, mdr, kk, kuu*, mēn*, mėn*, mies*, mc, m c, měs*, mj*, bez DPH, bez PDV, taniej,
       мес*, міс*, в месяц, кг, л, hó, havonta, μήνα, το μήνα, ay, indirim*]
    names: [price, preis, prijs, prix, precio, prezzo, preco, pris, hinta, cena, cijena, kaina, fiyat, amount, money]
    against_names:
      [old, was, compare at, compare price, price compare, original, list price, price list, retail, rrp, msrp, previous, before,
       save, saving, shipping, delivery, unit price, price unit, per unit, price per, base price, installment, instalment,
       monthly, financing, credit, tax excl, excluding tax, ex vat, mini cart, subtotal, ecotax, warranty, coupon]
    prefer:
      {is_bold: 0.4, is_heading: 0.6, is_repeated: 0.4, is_whole_text: 0.8, is_link: -1.5, is_undercut: -2, is_veiled: -1.5,
       is_option: -1, is_aside: -1, is_first: 1, is_by_button: 1.2}
    property: schema:price

  currency:
    type: string
    format: currency
    stated_as: {price currency: 4.4, currency: 4.2, currency code: 4.2, currency iso: 4.2, price currency code: 4.4}
    retrieve: [currency_signs, metadata]
    names: [currency]
    cues: [currency]
    property: schema:priceCurrency

  sku:
    description: The shop's own code for the product. Where it has none, the maker's.
    type: string
    distinctive: true
    # A whole text of up to four parts in capitals and digits, a number in groups, a code with a digit, or a word in capitals.
    pattern: |
      (?x) ^ (?=.*\d) (?! .* (?: \b(?:SKU|REF|ID|EAN|UPC|GTIN|ISBN|MPN)\b | [ ]\d{8} ) )
           [A-Z\d] (?: [A-Z\d./+_-] | (?<=\d)[\#:|,](?=\w) ){1,24} (?: [ ] [A-Z\d] [A-Z\d./+_-]{0,15} ){0,3} (?<=[A-Z\d]) (?<=...) $
         | (?<![\w./-]) (?: \d{2,4} (?:[ ]\d{2,4}){1,3} (?![\w./-])
         | (?: ^[A-Z]{2,5}[ ] )? (?=[\w./+-]*\d) [^\W_] [\w./+-]{1,48} [^\W_] | [A-Z] [A-Z_-]{2,30} [A-Z] $ ) (?!\w)
    stated_as:
      {sku: 4.2, product sku: 4.2, retailer item id: 3.6, retailer part no: 3.6, product id: 3.2, item id: 3, article number: 3.6,
       product code: 3.6, item number: 3.6, product number: 3.6, part number: 3, sku id: 3.2, product reference: 3.6, reference: 2.4, pid: 2.4,
       ad id: 3, listing id: 3, mpn: 2.4, code: 2.4, id: 1.5, gtin: 2.1, gtin13: 2.1}
    cues:
      [SKU, item number, item no, item code, item id, product code, product number, product no, product id, product ref,
       article number, article no, article code, art no, art nr, stock code, stock number, stock no, catalogue number, catalog number,
       cat no, order code, web code, web id, reference, ref, style number, style code, listing id, ad id, advert id, post id,
       Artikelnummer, Artikel Nummer, Artikelnr, Artikel Nr, Art Nummer, Bestellnummer, Bestellnr, Bestell Nr, Best Nr,
       Produktnummer, Produktnr, Produkt Nr, Produktcode, Produkt ID, Artikel ID, Anzeigen ID, Anzeigennummer, Anzeigen Nr,
       artikelcode, bestelcode, bestelnummer, productcode, productnummer, advertentienummer,
       référence, réf, référence produit, réf produit, code produit, code article, numéro d'article, n° d'article,
       numéro de l'objet, annonce n°, n° d'annonce, numéro d'annonce, UGS,
       cód artículo, cód artigo, cod prodotto, ID anuncio, ID do anúncio, ID annuncio, ID anunț, referencia, código de producto, código del producto, código de artículo, número de artículo,
       n° de artículo, cód producto, código do produto, ID produto, ID do produto, ID producto, ID prodotto, ID produit, código do artigo, codice prodotto, codice articolo, cod art,
       numero articolo, numero oggetto, riferimento, rif, cod produs, cod articol, codi de producte,
       varenummer, varenr, vare nr, varunummer, produktkod, produktkode, vörunúmer, vörunr, tuotenumero, tuotenro, tuotekoodi,
       tootekood, toote kood, artikli number, preces kods, produkta kods, artikuls, prekės kodas, produkto kodas,
       kod produktu, kod towaru, numer produktu, nr produktu, numer katalogowy, nr katalogowy, nr kat, numer artykułu,
       nr artykułu, indeks, numer oferty, ID ogłoszenia, ID produktu, kód zboží, kód tovaru, katalogové číslo, katalógové číslo,
       objednací kód, obj číslo, číslo produktu, číslo výrobku, šifra, šifra artikla, šifra proizvoda, šifra izdelka,
       kataloški broj, kataloška številka, številka artikla, broj artikla, kod proizvoda, koda izdelka,
       артикул, арт, код товара, код товару, код продукта, код на продукта, продуктов код, каталожен номер, кат №,
       артикулен номер, номер объявления, шифра, шифра артикла, шифра производа,
       cikkszám, termékkód, cikk sz, κωδικός, κωδικός προϊόντος, κωδ, ürün kodu, stok kodu, ilan no,
       kodiċi tal-prodott, cód táirge, 商品番号, 商品コード, 品番, 商品编号, 商品編號, 상품번호, 상품코드, رمز المنتج, מק"ט]
    weak_cues:
      [code, id, item, article, art, model, model number, model no, part number, part no, MPN, style,
       Modell, Modellnummer, Herstellernummer, Artikel, modèle, modelo, modello, código, codice, cod, codi,
       kod, kood, kods, kodas, koda, symbol, код, модель, модел,
       manufacturer code, manufacturer SKU, manufacturer item number, manufacturer part number, mfr part no, supplier code,
       Hersteller Nr, Hersteller Art Nr, Hersteller Artikelnummer, Herstellerartikelnummer, fabrikantcode,
       référence fabricant, réf fabricant, référence constructeur, référence fournisseur, ref fabricante,
       referencia del fabricante, codice produttore, cod producător, tillverkarens artikelnummer, valmistajan tuotekoodi,
       kod producenta, kód výrobce, kód výrobcu, артикул производителя, код производителя, gyártói cikkszám,
       κωδικός κατασκευαστή]
    against:
      [postal, post code, zip, phone, tel, VAT, promo*, coupon, discount, voucher, colour, color, seller, category, store,
       Gutschein*, Rabatt*, Farb*, couleur, colore, descuento, sconto, rabat*, промокод]
    names: [sku, product code, product number, product id, product reference, product identifier, item number, article number,
            art nr, order number, artikelnummer]
    against_names: [price, review, rating, phone, quantity]
    retrieve: [beside_cue, named_elements, metadata, stated_texts, address_codes]
    prefer: {has_digit: 1, in_address: 3.8, is_whole_text: 0.2, is_measure: -3, is_link: -1}
    property: schema:sku

  brand:
    type: string
    format: organisation
    pattern: '^(?=\w)(?=[^;(]*\p{L})[^;(|#:{$]{2,50}?(?=\s*(?:[;(|]|$))'
    stated_as: {brand: 5, brand name: 5, manufacturer: 4.2, manufacturer name: 4.2, vendor: 4.2}
    cues:
      [brand, brand name, manufacturer, made by, Marke, Hersteller, merk, fabrikant, marque, fabricant, marca, fabricante,
       produttore, marchio, producător, märke, varumärke, tillverkare, mærke, merke, varemerke, producent, produsent,
       vörumerki, framleiðandi, merkki, tuotemerkki, valmistaja, kaubamärk, bränd, tootja, zīmols, ražotājs, prekės ženklas,
       gamintojas, marka, značka, výrobce, výrobca, znamka, blagovna znamka, proizvajalec, proizvođač, brend, robna marka,
       бренд, марка, торговая марка, производитель, виробник, производител, произвођач, márka, gyártó, μάρκα,
       κατασκευαστής, üretici, ditta, branda]
    weak_cues: [by, vendor, designer]
    against:
     [part, number, "no", code, id, warranty, website, address, compatible, sold by, shop by, sort by, filter*, all, our, top,
      from the, Nr, réf, référence, referencia, código, codice, cod, kod, артикул, код, garantie, garantía, garanzia, pays, país,
      paese, country, kraj, страна, країна]
    names: [brand, manufacturer, vendor]
    against_names: [text brand, bg brand, border brand, navbar brand, brand button, brand color, filter]
    retrieve: [beside_cue, named_elements, metadata, stated_texts, known_values]
    prefer: {in_domain: 2, in_metadata: 1, is_proper_name: 0.3, is_whole_text: 0.3, is_sentence: -4, is_site_name: -1,
             has_cue: -2, is_button: -2}
    property: schema:brand
    class: schema:Brand

  availability:
    description: Whether it can be ordered. Where its variants differ, the first choice holds.
    type: string
    default: {choice: InStock, given: price}
    choices:
      InStock:
        [in stock, instock, available, limited availability, low stock, few left, online only, in store only, pre order,
         preorder, presale, back order, backorder, made to order, ready to ship, usually ships, usually dispatched,
         add to cart, add to basket, add to bag, add to trolley, add to shopping, buy now, buy it now, place bid, purchasable,
         auf Lager, lagernd, lieferbar, verfügbar, vorrätig, versandfertig, in den Warenkorb, in den Einkaufswagen,
         jetzt kaufen, vorbestell*, op voorraad, leverbaar, beschikbaar, in winkelwagen, in winkelmand*, aan winkelwagen,
         en stock, disponible, ajouter au panier, acheter, précommande*, en existencia, hay existencias, añadir al carrito,
         añadir a la cesta, agregar al carr*, comprar, em stock, em estoque, disponível, adicionar ao carrinho,
         disponibile, disponibilità immediata, in magazzino, aggiungi al carrello, acquista, în stoc, stoc limitat, disponibil,
         adaugă în coș, en estoc, afegeix a la cistella,
         i lager, på lager, lägg i varukorg*, lägg i kundvagn*, köp, læg i kurv*, tilføj til kurv, legg i handlekurv*, kjøp,
         til á lager, setja í körfu, varastossa, saatavilla, lisää ostoskoriin, laos, saadaval, lisa ostukorvi, lisa korvi,
         noliktavā, pieejams, pieejama, pievienot grozam, ielikt grozā, sandėlyje, turime, į krepšelį,
         dostępny, dostępna, dostępne, w magazynie, na stanie, do koszyka, kup teraz, skladem, skladom, na sklade, do košíku,
         do košíka, koupit, kúpiť, na zalogi, v košarico, na zalihi, na stanju, dostupno, dostupan, raspoloživo, u košaricu,
         u korpu, в наличии, в корзину, купить, в наявності, до кошика, в кошик, купити, в наличност, наличен, налично,
         в количката, купи, на стању, у корпу,
         raktáron, készleten, rendelhető, kosárba, διαθέσιμο, σε απόθεμα, άμεσα διαθέσιμο, στο καλάθι, stokta, stokta var,
         sepete ekle, fl-istokk, i stoc]
      OutOfStock:
        [out of stock, outofstock, sold out, soldout, unavailable, no stock, discontinued, no longer, has ended, was ended,
         has expired, has been sold, notify me when, email me when, email when,
         is back in stock, when back in stock, back in stock soon,
         ausverkauft, vergriffen, nicht zur Verfügung, benachrichtigen wenn, benachrichtigen Sie mich, sobald verfügbar,
         wieder verfügbar ist, uitverkocht, geen voorraad,
         rupture, épuisé*, indisponible, plus disponible, plus en stock, hors stock, victime de son succès, prévenez moi,
         me prévenir, m'avertir, avísame cuando, avisarme cuando, avise me quando, avvisami quando, anunță mă când,
         agotad*, sin stock, sin existencias, no disponible, no está disponible, fuera de stock, no hay stock, descatalogado,
         esgotad*, indisponível, sem stock, sem estoque, fora de stock, fora de estoque,
         esaurit*, fuori produzione, stoc epuizat, indisponibil, nu este în stoc, nu este disponibil, nu mai este, lipsă stoc,
         exhaurit, esgotat, sense estoc,
         slut i lager, slutsåld, tillfälligt slut, slut på lager, utgått, udsolgt, udgået, utsolgt, tomt på lager, uppselt, uppseld*,
         loppuunmyyty, loppu varastosta, tilapäisesti loppu, tuote on loppu, otsas, läbi müüdud, izpārdot*, išparduot*, neturime,
         niedostępn*, brak w magazynie, brak na stanie, brak towaru, brak produktu, wyprzedan*, powiadom o dostępności,
         vyprodán*, vypredan*, nedostupn*, nedostupan, prodej ukončen, razprodan*, rasprodan*, rasprodat*,
         сообщить о поступлении, повідомити про наявність, распродан*, закончил*, недоступ*, снят с производства, отсутствует, закінчив*, розпродан*, відсутній, изчерпан*,
         неналич*, распродат*,
         elfogyott, készlethiány, εξαντλ*, εκτός αποθέματος, tükendi, stokta yok, gelince haber ver, mevcut değil, eżawrit, as stoc,
         売り切れ, 在庫切れ, 在庫なし, 缺货, 缺貨, 已售完, 품절, غير متوفر]
    negations:
      [not, "no", "0", isn t, nicht, nein, kein*, niet, nee, nej, nei, pas, non, não, ej, inte, ikke, ekki, ei, pole, nav, nėra, nie, brak, není, ni, nije, nema,
       нет, не, немає, няма, нема, није, nincs, nem, μη, δεν, mhux, níl]
    stated_as:
      {availability: 7.3, stock status: 6, availability status: 6, in stock: 5, is in stock: 5, available: 5, is available: 5,
       available for sale: 5, sold out: 5, is sold out: 5, out of stock: 5, is out of stock: 5, purchasable: 4}
    cues:
      [availability, stock status, Verfügbarkeit, Lieferstatus, Lagerbestand, beschikbaarheid, voorraad, disponibilité, disponibilidad,
       disponibilidade, disponibilità, disponibilitate, lagerstatus, saatavuus, saadavus, pieejamība, dostępność, dostupnost,
       dostupnosť, razpoložljivost, наличие, наявність, наличност, elérhetőség, διαθεσιμότητα, stok durumu]
    # These speak of a branch, a variant, a service or a case that may arise.
    against:
      [store, stores, collect*, pickup, pick up, size*, colour*, color*, option*, variant*, combination, selection, image, video,
       photo, review*, delivery, shipping, financ*, gift, language, since, date, if, some, hide, exclude, include, similar,
       Filiale*, Markt, Abhol*, Größe*, Farbe*, Variante*, Bild, seit, winkel, winkels, maat, maten, kleur*,
       magasin*, retrait, taille*, couleur*, livraison, depuis, tienda*, talla*, recogida, loja*, tamanho*, negozi*, taglia, taglie,
       immagine, a partire, magazin, mărim*, butik*, storlek*, størrelse*, myymäl*, koko, sklep*, salon*, rozmiar*, prodejn*,
       predajn*, velikost*, poslovnic*, магазин*, размер*, розмір*, üzlet*, áruház*, méret*, κατάστημα*, μέγεθος, mağaza*, beden*]
    names: [availability, stock, sold out, inventory, unavailable]
    against_names: [store, pickup, collect, swatch, tooltip, modal, popup]
    prefer: {is_button: 2.4, is_whole_line: 0.6, is_option: -5, is_veiled: -5, is_long: -2.5, is_link: -0.5}
    property: schema:availability

relations:
  - {from: price, relation: near, to: name, weight: 4}
  - {from: price, relation: in_box_with, to: name, weight: 1}
  - {from: currency, relation: part_of, to: price, weight: 5}
  - {from: sku, relation: near, to: name, weight: 1.2}
  - {from: brand, relation: named_in, to: name, weight: 1}
  - {from: brand, relation: near, to: name, weight: 1}
  - {from: availability, relation: near, to: name, weight: 2.2}
  - {from: availability, relation: near, to: price, weight: 1.5}

# Ids and classes of the parts in which a buyer picks a variant.
options:
  [swatch*, variant, variation, option, dropdown, picker, size list, size selector, size item, size button, size box,
   product size, select size, colour list, color list, colour selector, color selector]

asides:
  [related, similar, recommend*, also bought, also viewed, also like, also need, bought together, recently viewed, viewed,
   bestseller*, sponsored, accessories, upsell*, up sell, cross sell*, crosssell*, other sellers, compare with, complete the look,
   you might, you may, more from, reviews, comments, carousel, minicart, mini cart, cart drawer, cookie*, newsletter,
   ähnliche, Zubehör, kauften auch, auch gekauft, zusammen gekauft, auch gefallen, auch interessieren, zuletzt angesehen, Empfehlung*,
   gerelateerd*, vergelijkbar*, anderen bekeken, ook leuk, accessoires,
   similaires, associés, aimerez, également, récemment, même catégorie, relacionad*, similares, también, accesorios,
   semelhantes, também, correlati, simili, anche, accessori, similare, recomand*, accesorii,
   liknande, relaterade, andra köpte, tillbehör, lignende, relaterede, relaterte, tilbehør, tengdar, samankaltai*, liittyvät,
   saatat, sarnased, līdzīg*, panaš*,
   podobn*, polecan*, kupili, akcesoria, související, súvisiace, příslušenství, slični, povezani,
   похожие, также, рекоменд*, аксессуары, схожі, також, подобни, свързани, слични,
   hasonló, kapcsolódó, ajánl*, σχετικά, παρόμοια, benzer, ilgili]

# With --start, from a site's search form to its pages about products.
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
