from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("evaluation", "0003_first_editions")]

    operations = [migrations.AddField("release", "nested_blocks", models.BooleanField(default=False))]
