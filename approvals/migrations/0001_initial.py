import approvals.base.clock
import approvals.models
import approvals.base.trace
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Approval',
            fields=[
                ('id', models.CharField(default=approvals.models.new_approval_id, editable=False, max_length=20, primary_key=True, serialize=False)),
                ('action', models.CharField(max_length=50, verbose_name='action')),
                ('subject', models.CharField(db_index=True, max_length=50, verbose_name='subject')),
                ('origin', models.CharField(choices=[('workflow', 'Workflow'), ('elicitation', 'MCP elicitation'), ('confirmation', 'Tool confirmation')], max_length=20, verbose_name='origin')),
                ('door', models.CharField(choices=[('page', 'Web page'), ('chat', 'Chat'), ('mcp', 'MCP client'), ('api', 'REST API'), ('admin', 'Admin'), ('system', 'System')], max_length=10, verbose_name='door')),
                ('arguments', models.JSONField(verbose_name='bound arguments')),
                ('fingerprint', models.CharField(max_length=64, verbose_name='fingerprint')),
                ('call', models.JSONField(default=dict, verbose_name='call')),
                ('status', models.CharField(choices=[('open', 'Waiting'), ('accepted', 'Accepted'), ('declined', 'Declined'), ('cancelled', 'Not decided'), ('returned', 'Sent back'), ('expired', 'Expired'), ('superseded', 'No longer applies')], default='open', max_length=12, verbose_name='status')),
                ('outcome', models.JSONField(default=dict, verbose_name='outcome')),
                ('created_at', models.DateTimeField(default=approvals.base.clock.now, verbose_name='created')),
                ('expires_at', models.DateTimeField(blank=True, null=True, verbose_name='expires')),
                ('settled_at', models.DateTimeField(blank=True, null=True, verbose_name='settled')),
                ('trace_id', models.CharField(blank=True, default=approvals.base.trace.current, editable=False, max_length=64)),
                ('changed_at', models.DateTimeField(auto_now=True)),
                ('applicant', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL, verbose_name='applicant')),
                ('requester', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL, verbose_name='asked by')),
            ],
            options={
                'verbose_name': 'approval',
                'verbose_name_plural': 'approvals',
            },
        ),
        migrations.CreateModel(
            name='AuditEntry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('at', models.DateTimeField(db_index=True, default=approvals.base.clock.now, verbose_name='time')),
                ('event', models.CharField(choices=[('asked', 'Asked'), ('answered', 'Answered'), ('skipped', 'Skipped'), ('settled', 'Settled'), ('amended', 'Amended'), ('moved', 'Moved'), ('reminded', 'Reminded'), ('escalated', 'Escalated'), ('wrote', 'Wrote')], max_length=10, verbose_name='event')),
                ('door', models.CharField(choices=[('page', 'Web page'), ('chat', 'Chat'), ('mcp', 'MCP client'), ('api', 'REST API'), ('admin', 'Admin'), ('system', 'System')], max_length=10, verbose_name='door')),
                ('action', models.CharField(max_length=50, verbose_name='action')),
                ('subject', models.CharField(db_index=True, max_length=50, verbose_name='subject')),
                ('approval_id', models.CharField(blank=True, db_index=True, max_length=20, verbose_name='approval')),
                ('detail', models.JSONField(default=dict, verbose_name='detail')),
                ('actor', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL, verbose_name='who')),
            ],
            options={
                'verbose_name': 'audit entry',
                'verbose_name_plural': 'audit trail',
                'ordering': ['-id'],
            },
        ),
        migrations.CreateModel(
            name='Step',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveSmallIntegerField(verbose_name='position')),
                ('rule', models.CharField(max_length=50, verbose_name='who may answer')),
                ('status', models.CharField(choices=[('queued', 'Next'), ('waiting', 'Waiting'), ('accepted', 'Accepted'), ('declined', 'Declined'), ('cancelled', 'Not decided'), ('returned', 'Sent back'), ('skipped', 'Skipped'), ('unanswered', 'Not answered')], default='queued', max_length=12, verbose_name='status')),
                ('waiting_since', models.DateTimeField(blank=True, null=True, verbose_name='waiting since')),
                ('put_off_at', models.DateTimeField(blank=True, null=True, verbose_name='put off')),
                ('reminded_at', models.DateTimeField(blank=True, null=True, verbose_name='reminded')),
                ('escalated_at', models.DateTimeField(blank=True, null=True, verbose_name='escalated')),
                ('answered_at', models.DateTimeField(blank=True, null=True, verbose_name='answered')),
                ('door', models.CharField(blank=True, choices=[('page', 'Web page'), ('chat', 'Chat'), ('mcp', 'MCP client'), ('api', 'REST API'), ('admin', 'Admin'), ('system', 'System')], max_length=10, verbose_name='door')),
                ('payload', models.JSONField(default=dict, verbose_name='payload')),
                ('answered_by', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL, verbose_name='answered by')),
                ('approval', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='steps', to='approvals.approval')),
            ],
            options={
                'verbose_name': 'step',
                'verbose_name_plural': 'steps',
                'ordering': ['position'],
            },
        ),
        migrations.AddIndex(
            model_name='approval',
            index=models.Index(fields=['status', 'expires_at'], name='approvals_a_status_5e60dd_idx'),
        ),
        migrations.AddIndex(
            model_name='approval',
            index=models.Index(fields=['applicant', 'status'], name='approvals_a_applica_ccb22d_idx'),
        ),
        migrations.AddConstraint(
            model_name='approval',
            constraint=models.UniqueConstraint(condition=models.Q(('status', 'open')), fields=('action', 'subject'), name='one_open_approval'),
        ),
        migrations.AddIndex(
            model_name='step',
            index=models.Index(fields=['status', 'waiting_since'], name='approvals_s_status_78d158_idx'),
        ),
        migrations.AddConstraint(
            model_name='step',
            constraint=models.UniqueConstraint(fields=('approval', 'position'), name='one_step_per_position'),
        ),
    ]
