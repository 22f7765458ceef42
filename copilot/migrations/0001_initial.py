import django.db.models.deletion
import django.utils.timezone
import uuid
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('approvals', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Conversation',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ('title', models.CharField(blank=True, max_length=80, verbose_name='title')),
                ('last_used_at', models.DateTimeField(default=django.utils.timezone.now, verbose_name='last used')),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL, verbose_name='account')),
            ],
            options={
                'verbose_name': 'conversation',
                'verbose_name_plural': 'conversations',
                'ordering': ['-last_used_at'],
            },
        ),
        migrations.CreateModel(
            name='Receipt',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('status', models.CharField(choices=[('open', 'Waiting'), ('accepted', 'Accepted'), ('declined', 'Declined'), ('cancelled', 'Not decided'), ('returned', 'Sent back'), ('expired', 'Expired'), ('superseded', 'No longer applies')], max_length=12, verbose_name='status')),
                ('text', models.TextField(verbose_name='text')),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now, verbose_name='created')),
                ('approval', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='approvals.approval')),
                ('conversation', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='receipts', to='copilot.conversation')),
            ],
            options={
                'verbose_name': 'receipt',
                'verbose_name_plural': 'receipts',
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Turn',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.UUIDField(default=uuid.uuid4, editable=False, unique=True)),
                ('message', models.TextField(verbose_name='message')),
                ('language', models.CharField(max_length=10, verbose_name='language')),
                ('status', models.CharField(choices=[('queued', 'Queued'), ('running', 'Running'), ('parked', 'Waiting for a person'), ('done', 'Done'), ('stopped', 'Stopped'), ('failed', 'Failed')], default='queued', max_length=10, verbose_name='status')),
                ('wake_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('lease', models.UUIDField(blank=True, editable=False, null=True)),
                ('attempts', models.PositiveSmallIntegerField(default=0, verbose_name='attempts')),
                ('stop_asked', models.BooleanField(default=False)),
                ('events', models.JSONField(default=list)),
                ('noticed', models.JSONField(default=dict, verbose_name='values found in the message')),
                ('plan', models.JSONField(default=list, verbose_name='plan')),
                ('focus', models.JSONField(default=list)),
                ('reply', models.TextField(blank=True, verbose_name='reply')),
                ('withheld_reply', models.TextField(blank=True, verbose_name='reply that was not shown')),
                ('tables', models.JSONField(default=list)),
                ('questions', models.JSONField(default=list)),
                ('advice', models.TextField(blank=True, verbose_name='advice for ops')),
                ('rating', models.SmallIntegerField(blank=True, choices=[(1, 'Helpful'), (-1, 'Not helpful')], null=True, verbose_name='rating')),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now, verbose_name='created')),
                ('changed_at', models.DateTimeField(auto_now=True)),
                ('conversation', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='turns', to='copilot.conversation')),
            ],
            options={
                'verbose_name': 'turn',
                'verbose_name_plural': 'turns',
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='ModelCall',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('model', models.CharField(max_length=300, verbose_name='model')),
                ('output', models.JSONField(verbose_name='output')),
                ('prompt_tokens', models.PositiveIntegerField(verbose_name='tokens read')),
                ('cached_tokens', models.PositiveIntegerField(verbose_name='of which cached')),
                ('written_tokens', models.PositiveIntegerField(verbose_name='tokens written')),
                ('seconds', models.FloatField(verbose_name='seconds')),
                ('turn', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='model_calls', to='copilot.turn')),
            ],
            options={
                'verbose_name': 'model call',
                'verbose_name_plural': 'model calls',
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Call',
            fields=[
                ('id', models.CharField(max_length=40, primary_key=True, serialize=False)),
                ('position', models.PositiveSmallIntegerField(verbose_name='position')),
                ('tool', models.CharField(max_length=100, verbose_name='tool')),
                ('arguments', models.JSONField(default=dict, verbose_name='arguments')),
                ('result', models.JSONField(blank=True, null=True, verbose_name='result')),
                ('is_write', models.BooleanField(verbose_name='writes')),
                ('blocked', models.CharField(blank=True, choices=[('not_offered', 'Tool not offered'), ('unknown_id', 'Invented id'), ('not_said', 'A value that the user did not give'), ('after_decline', 'Write after a decline'), ('repeated', 'Repeated call'), ('too_many', 'Too many calls')], max_length=20, verbose_name='stopped by the gate')),
                ('leave_id', models.CharField(blank=True, db_index=True, max_length=20, verbose_name='leave id')),
                ('receipt', models.TextField(blank=True, verbose_name='receipt')),
                ('refusal', models.TextField(blank=True, verbose_name='refusal')),
                ('approval', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='approvals.approval')),
                ('turn', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='calls', to='copilot.turn')),
            ],
            options={
                'verbose_name': 'tool call',
                'verbose_name_plural': 'tool calls',
                'ordering': ['turn', 'position'],
            },
        ),
        migrations.AddIndex(
            model_name='turn',
            index=models.Index(fields=['status', 'wake_at'], name='copilot_tur_status_15903c_idx'),
        ),
        migrations.AddIndex(
            model_name='turn',
            index=models.Index(fields=['created_at'], name='copilot_tur_created_36ec08_idx'),
        ),
        migrations.AddConstraint(
            model_name='turn',
            constraint=models.UniqueConstraint(condition=models.Q(('status', 'running')), fields=('conversation',), name='one_running'),
        ),
    ]
