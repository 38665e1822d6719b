from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("jobs", "0003_back_off")]

    operations = [
        migrations.CreateModel(
            name="RequestKey",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("request_digest", models.CharField(max_length=64)),
                ("job", models.ForeignKey(on_delete=models.CASCADE, related_name="+", to="jobs.job")),
            ],
        ),
    ]
