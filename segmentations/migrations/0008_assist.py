from django.conf import settings
from django.db import migrations, models
from django.utils import timezone


class Migration(migrations.Migration):
    dependencies = [
        ("repository", "0013_crawls"),
        ("segmentations", "0007_assisted_by"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Assist",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("segmenter", models.CharField(max_length=100)),
                ("created_at", models.DateTimeField(default=timezone.now)),
                ("page", models.ForeignKey("repository.page", models.CASCADE, related_name="+")),
                ("user", models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)),
            ],
            options={"constraints": [models.UniqueConstraint(fields=("user", "page", "segmenter"), name="one_assist")]},
        ),
    ]
