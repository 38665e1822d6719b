from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("repository", "0001_initial"), ("wrappers", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="storedwrapper",
            name="learned_on",
            field=models.ManyToManyField(related_name="+", to="repository.capture"),
        ),
    ]
