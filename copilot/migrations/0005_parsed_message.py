from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("copilot", "0004_typed_plans")]

    operations = [migrations.RenameField("turn", "noticed", "parsed")]
