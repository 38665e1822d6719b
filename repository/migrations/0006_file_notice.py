from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("repository", "0005_collection_rights")]

    operations = [
        migrations.CreateModel(
            name="FileNotice",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(db_index=True, max_length=100)),
                ("due_at", models.DateTimeField(db_index=True)),
            ],
        ),
    ]
