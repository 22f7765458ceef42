import approvals.base.clock
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('leaveapp', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='BalanceConfirmation',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('on', models.DateField(verbose_name='date')),
                ('at', models.DateTimeField(default=approvals.base.clock.now, verbose_name='time')),
            ],
            options={
                'verbose_name': 'confirmed balance',
                'verbose_name_plural': 'confirmed balances',
            },
        ),
        migrations.RemoveConstraint(
            model_name='openingbalance',
            name='one_opening_balance',
        ),
        migrations.AddField(
            model_name='company',
            name='balances_asked_on',
            field=models.DateField(editable=False, null=True),
        ),
        migrations.AddConstraint(
            model_name='openingbalance',
            constraint=models.UniqueConstraint(fields=('employee', 'leave_type', 'on'), name='one_opening_a_day'),
        ),
        migrations.AddField(
            model_name='balanceconfirmation',
            name='by',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL, verbose_name='who'),
        ),
        migrations.AddField(
            model_name='balanceconfirmation',
            name='employee',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='leaveapp.employee', verbose_name='employee'),
        ),
        migrations.AddField(
            model_name='balanceconfirmation',
            name='leave_type',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='leaveapp.leavetype', verbose_name='leave type'),
        ),
    ]
