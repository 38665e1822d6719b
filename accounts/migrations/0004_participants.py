from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_mailbox_digest"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="is_participant",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
