"""The wordings on which the diff may be tuned."""

from benchmarks.diff_wordings import Wordings

DESIGN = Wordings(
    clocks=(
        "{h}:{m}:{s}", "Local time: {h}:{m}", "It is now {h}:{m} UTC", "All times are GMT. The time now is {h}:{m} PM.",
        "{weekday}, March {d}, 2026 | {h}:{m}", "2026-03-{d} {h}:{m}:{s}", "Son las {h}:{m}", "Il est {h}h{m}",
        "Stand: {d}.03.2026, {h}:{m} Uhr", "Page generated in 0.{s}{m} seconds",
        "Last refreshed {d}/03/2026 at {h}:{m}", "2026年3月{d}日 {h}:{m}", "Today is {weekday} {d} March",
        "Offer ends in {h}h {m}m {s}s", "{h}:{m} GMT+1", "London {h}:{m} · New York {d}:{m}",
        "Rendered at 2026-03-{d}T{h}:{m}:{s}Z", "Klockan är {h}:{m}", "Server time {h}:{m}:{s}",
        "{weekday} {d} March 2026", "Prices correct at {h}:{m}", "Godzina {h}:{m}:{s}",
        "This page was last checked on {d} March at {h}:{m}", "Sale ends in {d}:{m}:{s}", "Ore {h}.{m}",
    ),
    ages=(
        ("{n} minutes ago", "{n} hours ago"), ("Updated just now", "Updated {n} min ago"), ("{n}m ago", "{n}h ago"),
        ("Posted an hour ago", "Posted yesterday"), ("hace {n} minutos", "hace {n} días"), ("{n}分前", "{n}時間前"),
        ("Mis à jour il y a {n} minutes", "Mis à jour il y a une heure"), ("vor {n} Minuten", "vor {n} Stunden"),
        ("Last activity: a few seconds ago", "Last activity: {n} days ago"), ("{n} minuti fa", "{n} ore fa"),
        ("há {n} minutos", "há {n} horas"), ("{n} минут назад", "{n} часов назад"), ("Active {n}h", "Active {n}d"),
        ("Edited {n} mins ago", "Edited {n} hrs ago"), ("{n} minuten geleden", "{n} uur geleden"),
        ("By Ana Ruiz, {n} hours ago", "By Ana Ruiz, last week"), ("for {n} minutter siden", "for {n} timer siden"),
        ("Asked today", "Asked {n} days ago"), ("{n} menit yang lalu", "{n} jam yang lalu"),
        ("This story was published {n} hours ago.", "This story was published {n} days ago."),
    ),
    counters=(
        "{} views", "Views: {}", "<b>{}</b> likes", "Comments ({})", "{} people are looking at this right now",
        "<span>{}</span> <span>shares</span>", "Read {} times", "{} visitas", "{} vues", "{} Aufrufe",
        "{} commentaires", "♥ {}", "👁 {}", "{} users online", "You are visitor number {}", "阅读 {}", "{} followers",
        "{} просмотров", '<a href="#comments">{} responses</a>', '<button class="like-button">{}</button>',
        "{} Me gusta", "{} comments", "Viewed {} times", "This page has been visited {} times.",
        "Join {} other subscribers", "Hits: {}", "{} people found this helpful", "Liked by {} readers", "Seen by {}",
        "{} odsłon", "{} visninger", "{} keer bekeken", "Visitors today: {}", "{} reading now", "Share ({})",
        "{} görüntüleme", "There are {} guests online",
    ),
    pitches=(
        "Switch your broadband today and pay only $19.99 a month for the whole first year", "Summer tyres from €49",
        "Doctors are surprised by this simple habit that helps you sleep through the night",
        "Vuelos a Lisboa desde 29 €", "Learn a language in three weeks with the app that everyone talks about",
        "Save 40% on garden furniture", "Assurance auto : comparez 120 offres en deux minutes",
        "The mattress with a trial of 200 nights. Order now!",
    ),
    adverts=(
        '<div class="ad-slot">{}</div>', '<div id="div-gpt-ad-1712-0">{}</div>', '<aside class="sponsored">{}</aside>',
        "<div><small>Advertisement</small><div>{}</div></div>", '<div class="x7f2"><p>Publicidad</p>{}</div>',
        '<ins class="adsbygoogle" style="display:block">{}</ins>', '<div class="promo-banner">{}</div>',
        "<section><span>Anzeige</span><div>{}</div></section>", '<div class="dfp_unit mpu">{}</div>',
        '<div class="css-1k2j">{}<div>Sponsored</div></div>', '<div class="advert">{}</div>',
        '<div id="banner-ad">{}</div>', "<div><span>Ad</span> {}</div>",
        '<div class="partner-box"><h4>From our partners</h4>{}</div>', "<div><p>Annons</p>{}</div>",
        '<div class="adContainer">{}</div>', '<div class="banner">{}</div>',
    ),
    suggestions=(
        "You may also like", "Recommended for you", "Trending now", "Related articles", "More from our network",
        "Te puede interesar", "À lire aussi", "Das könnte Sie auch interessieren", "Customers also viewed", "Most read",
        "Popular this week", "Editor's picks", "People also read", "Keep reading", "Läs också",
    ),
    headlines=(
        "Ten quiet beaches to see before the crowds do", "Why your bread does not rise",
        "A short history of the pencil", "The town that gave up its cars", "How to prune an apple tree in winter",
        "What owls hear at night", "Five tents under $200, tested in the rain", "Inside the last typewriter factory",
        "The case for slower trains", "Seven mistakes that new runners make", "A cook's guide to lentils",
        "Where the eels go",
    ),
    sentences=(
        "The company has since withdrawn this claim.", "This offer no longer applies to existing customers.",
        "A court overturned the decision on appeal.", "Support for older devices ends with the next release.",
        "Two of the authors have asked for a correction.", "Do not use it near water.",
    ),
    stock=(
        ("In stock", "Out of stock"), ("Available", "Sold out"), ("Only 9 left", "Only 2 left"), ("En stock", "Épuisé"),
        ("Disponible", "Agotado"), ("Auf Lager", "Nicht auf Lager"), ("Ships tomorrow", "Discontinued"),
        ("在庫あり", "在庫切れ"), ("Availability: yes", "Availability: no"), ("Pre-order", "Ready to ship"),
        ("Op voorraad", "Tijdelijk niet leverbaar"), ("Finns i lager", "Slutsåld"), ("Buy now", "Notify me"),
        ("Ships in 2 days", "Ships in 6 weeks"), ("Stokta var", "Tükendi"), ("14 in stock", "0 in stock"),
    ),
    foreign_prices=(
        "{},99 €", "1.{}9,00 EUR", "CHF {}.–", "{} zł", "R$ {},90", "¥{}00", "{}0円", "{} kr", "Rs. {}9", "1 {}0 ₽",
        "<sup>$</sup><span>{}</span><sup>99</sup>", "Price: {}.50", "{} Kč", "{}9 Ft", "{},50 TL", "AED {}", "₩{},000",
        "Now only £{}.99!", "From ${} per month, billed yearly", "R {}9.00",
    ),
    events=(
        "The next meeting takes place on {d} March 2026.", "Deadline: April {d}, 2026", "Doors open at {h}:30",
        "La inscripción cierra el {d} de mayo.", "Date du concert : {d}/06/2026", "Opening hours: 9:00 – {h}:00",
        "When: {d} June, {h}:00", "Die Prüfung findet am {d}.07.2026 statt.", "Applications close {d} May",
        "Kick-off {h}:45", "Next collection: {d} April", "Valid through {d}/12/2026",
    ),
)  # fmt: skip
