from typing import Any

from django.db import migrations

# Slug, key, colour (Okabe and Ito's and Paul Tol's, for colour-blind readers), then name and description in
# English, Spanish and French.
LABELS = [
    ("header", "h", "#0072b2", "Header", "The top of the page, with the site's name or logo.", "Cabecera", "La parte superior de la página, con el nombre o el logotipo del sitio.", "En-tête", "Le haut de la page, avec le nom ou le logo du site."),
    ("nav", "n", "#e69f00", "Navigation", "A menu or a list of links to other pages.", "Navegación", "Un menú o una lista de enlaces a otras páginas.", "Navigation", "Un menu ou une liste de liens vers d’autres pages."),
    ("article", "a", "#009e73", "Article", "Content that stands by itself, such as a story or a post.", "Artículo", "Contenido que se entiende por sí solo, como una noticia o una entrada.", "Article", "Un contenu qui se suffit à lui-même, comme un reportage ou un billet."),
    ("section", "s", "#56b4e9", "Section", "A group of related content.", "Sección", "Un grupo de contenidos relacionados.", "Section", "Un groupe de contenus liés."),
    ("aside", "i", "#cc79a7", "Aside", "Secondary content, such as a sidebar.", "Lateral", "Contenido secundario, como una barra lateral.", "Encadré", "Un contenu secondaire, comme une barre latérale."),
    ("footer", "f", "#5b4bc4", "Footer", "The end of the page, with contact or legal details.", "Pie", "El final de la página, con datos de contacto o legales.", "Pied de page", "Le bas de la page, avec les contacts ou les mentions légales."),
    ("ad", "d", "#d55e00", "Advert", "Paid or promotional content.", "Anuncio", "Contenido pagado o promocional.", "Publicité", "Un contenu payant ou promotionnel."),
    ("form", "o", "#999933", "Form", "Fields to fill in, such as a search box or a login.", "Formulario", "Campos para rellenar, como un buscador o un inicio de sesión.", "Formulaire", "Des champs à remplir, comme une recherche ou une connexion."),
    ("media", "m", "#aa3377", "Media", "An image, a video or a gallery.", "Multimedia", "Una imagen, un vídeo o una galería.", "Média", "Une image, une vidéo ou une galerie."),
    ("comments", "c", "#117733", "Comments", "What readers have written.", "Comentarios", "Lo que han escrito los lectores.", "Commentaires", "Ce que les lecteurs ont écrit."),
    ("other", "x", "#8c7b6b", "Other", "Anything that no other label fits.", "Otro", "Lo que no encaja en ninguna otra etiqueta.", "Autre", "Ce qui ne relève d’aucune autre étiquette."),
]  # fmt: skip
FIELDS = (
    "slug",
    "key",
    "colour",
    "name_en",
    "description_en",
    "name_es",
    "description_es",
    "name_fr",
    "description_fr",
)


def add_defaults(apps: Any, schema_editor: Any) -> None:
    label, collection = apps.get_model("repository", "Label"), apps.get_model("repository", "Collection")
    labels = [label.objects.create(is_default=True, **dict(zip(FIELDS, row, strict=True))) for row in LABELS]
    collection.objects.create(slug="default", name="Default").labels.set(labels)


class Migration(migrations.Migration):
    dependencies = [("repository", "0001_initial")]
    operations = [migrations.RunPython(add_defaults, migrations.RunPython.noop)]
