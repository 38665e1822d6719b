from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_invitations_and_erased_addresses"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="mailbox_digest",
            field=models.CharField(blank=True, db_index=True, max_length=64),
        ),
    ]
