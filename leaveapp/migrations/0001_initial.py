import approvals.base.clock
import django.core.validators
import django.db.models.deletion
import django.utils.timezone
import leaveapp.models.attachments
import leaveapp.models.company
import leaveapp.models.people
import leaveapp.models.shifts
from decimal import Decimal
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
        # Its many steps take seconds longer once these models exist.
        ('oauth2_provider', '0022_refreshtoken_token_family_index'),
    ]

    operations = [
        migrations.CreateModel(
            name='CalendarDay',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('day', models.DateField(unique=True, verbose_name='date')),
                ('name', models.CharField(max_length=100, verbose_name='name')),
                ('is_working', models.BooleanField(default=False, verbose_name='working day')),
            ],
            options={
                'verbose_name': 'calendar day',
                'verbose_name_plural': 'calendar days',
                'ordering': ['-day'],
            },
        ),
        migrations.CreateModel(
            name='Employee',
            fields=[
                ('id', models.SlugField(max_length=30, primary_key=True, serialize=False, verbose_name='employee id')),
                ('name', models.CharField(max_length=100, verbose_name='name')),
                ('also_called', models.CharField(blank=True, help_text='Other names that the chat should know, with commas.', max_length=200, verbose_name='also called')),
                ('department', models.CharField(blank=True, db_index=True, max_length=100, verbose_name='department')),
                ('hire_date', models.DateField(verbose_name='hire date')),
                ('left_on', models.DateField(blank=True, db_index=True, editable=False, null=True, verbose_name='last day of work')),
                ('recorded_on', models.DateField(default=leaveapp.models.people._today, editable=False, verbose_name='on record since')),
                ('is_hr', models.BooleanField(default=False, help_text='Sees all leave, and approves for those with no manager.', verbose_name='HR')),
                ('language', models.CharField(blank=True, max_length=10, verbose_name='language')),
                ('manager', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='reports', to='leaveapp.employee', verbose_name='manager')),
                ('user', models.OneToOneField(on_delete=django.db.models.deletion.PROTECT, related_name='employee', to=settings.AUTH_USER_MODEL, verbose_name='account')),
            ],
            options={
                'verbose_name': 'employee',
                'verbose_name_plural': 'employees',
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='LeaveType',
            fields=[
                ('code', models.SlugField(max_length=30, primary_key=True, serialize=False, verbose_name='code')),
                ('name_en', models.CharField(max_length=50, verbose_name='English name')),
                ('name_zh', models.CharField(max_length=50, verbose_name='Chinese name')),
                ('also_called', models.TextField(blank=True, help_text='Words by which people ask for it in the chat, with commas.', verbose_name='also called')),
                ('position', models.PositiveSmallIntegerField(default=100, verbose_name='position')),
                ('is_offered', models.BooleanField(default=True, verbose_name='offered')),
            ],
            options={
                'verbose_name': 'leave type',
                'verbose_name_plural': 'leave types',
                'ordering': ['position', 'code'],
            },
        ),
        migrations.CreateModel(
            name='Schedule',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=100, unique=True, verbose_name='name')),
                ('monday', models.CharField(blank=True, help_text='For example 09:00-13:00, 14:00-18:00. Leave a day off empty.', max_length=100, validators=[leaveapp.models.shifts.validate_shifts], verbose_name='Monday')),
                ('tuesday', models.CharField(blank=True, max_length=100, validators=[leaveapp.models.shifts.validate_shifts], verbose_name='Tuesday')),
                ('wednesday', models.CharField(blank=True, max_length=100, validators=[leaveapp.models.shifts.validate_shifts], verbose_name='Wednesday')),
                ('thursday', models.CharField(blank=True, max_length=100, validators=[leaveapp.models.shifts.validate_shifts], verbose_name='Thursday')),
                ('friday', models.CharField(blank=True, max_length=100, validators=[leaveapp.models.shifts.validate_shifts], verbose_name='Friday')),
                ('saturday', models.CharField(blank=True, max_length=100, validators=[leaveapp.models.shifts.validate_shifts], verbose_name='Saturday')),
                ('sunday', models.CharField(blank=True, max_length=100, validators=[leaveapp.models.shifts.validate_shifts], verbose_name='Sunday')),
            ],
            options={
                'verbose_name': 'schedule',
                'verbose_name_plural': 'schedules',
            },
        ),
        migrations.CreateModel(
            name='SetupKey',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('digest', models.CharField(max_length=64)),
            ],
        ),
        migrations.CreateModel(
            name='PeriodCheck',
            fields=[
                ('employee', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='period_check', serialize=False, to='leaveapp.employee', verbose_name='employee')),
                ('checked_on', models.DateField(verbose_name='last checked')),
                ('due_on', models.DateField(verbose_name='next check')),
                ('policy_revision', models.PositiveIntegerField(verbose_name='policy revision')),
            ],
            options={
                'verbose_name': 'period check',
                'verbose_name_plural': 'period checks',
            },
        ),
        migrations.CreateModel(
            name='CalendarFeed',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('digest', models.CharField(editable=False, max_length=64, unique=True)),
                ('scope', models.CharField(choices=[('own', 'My leave'), ('team', 'My team')], max_length=4, verbose_name='shows')),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now, verbose_name='created')),
                ('revoked_at', models.DateTimeField(blank=True, null=True, verbose_name='revoked')),
                ('employee', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='feeds', to='leaveapp.employee', verbose_name='employee')),
            ],
            options={
                'verbose_name': 'calendar feed',
                'verbose_name_plural': 'calendar feeds',
                'ordering': ['-id'],
            },
        ),
        migrations.CreateModel(
            name='Grant',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=50, verbose_name='key')),
                ('valid_from', models.DateField(verbose_name='valid from')),
                ('valid_until', models.DateField(verbose_name='valid until')),
                ('employee', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='grants', to='leaveapp.employee', verbose_name='employee')),
                ('leave_type', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='leaveapp.leavetype', verbose_name='leave type')),
            ],
            options={
                'verbose_name': 'grant',
                'verbose_name_plural': 'grants',
                'ordering': ['valid_until', 'valid_from', 'id'],
            },
        ),
        migrations.CreateModel(
            name='Deferral',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('note', models.TextField(verbose_name='note')),
                ('at', models.DateTimeField(default=approvals.base.clock.now, verbose_name='time')),
                ('by', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL, verbose_name='who')),
                ('grant', models.OneToOneField(on_delete=django.db.models.deletion.PROTECT, related_name='deferral', to='leaveapp.grant', verbose_name='grant')),
            ],
            options={
                'verbose_name': 'deferral agreement',
                'verbose_name_plural': 'deferral agreements',
            },
        ),
        migrations.CreateModel(
            name='Invitation',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('sent_at', models.DateTimeField(default=django.utils.timezone.now, verbose_name='sent')),
                ('employee', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='invitation', to='leaveapp.employee', verbose_name='employee')),
            ],
            options={
                'verbose_name': 'invitation',
                'verbose_name_plural': 'invitations',
                'ordering': ['-sent_at'],
            },
        ),
        migrations.CreateModel(
            name='Leave',
            fields=[
                ('id', models.CharField(editable=False, max_length=9, primary_key=True, serialize=False, verbose_name='leave id')),
                ('status', models.CharField(choices=[('draft', 'Draft'), ('submitted', 'Submitted'), ('approved', 'Approved'), ('taken', 'Taken'), ('withdrawn', 'Withdrawn'), ('rejected', 'Rejected'), ('cancelled', 'Cancelled')], default='draft', editable=False, max_length=10, verbose_name='status')),
                ('start', models.DateTimeField(verbose_name='start')),
                ('end', models.DateTimeField(verbose_name='end')),
                ('start_edge', models.CharField(choices=[('day', 'Day'), ('half', 'Half'), ('clock', 'Clock')], default='clock', editable=False, max_length=5)),
                ('end_edge', models.CharField(choices=[('day', 'Day'), ('half', 'Half'), ('clock', 'Clock')], default='clock', editable=False, max_length=5)),
                ('hours', models.DecimalField(decimal_places=2, max_digits=7, verbose_name='hours')),
                ('days', models.JSONField(verbose_name='hours by day')),
                ('day_hours', models.DecimalField(decimal_places=2, max_digits=4, verbose_name='hours in a day')),
                ('reason', models.TextField(blank=True, max_length=1000, verbose_name='reason')),
                ('created_at', models.DateTimeField(default=approvals.base.clock.now, verbose_name='created')),
                ('employee', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='leaves', to='leaveapp.employee', verbose_name='employee')),
                ('leave_type', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='leaveapp.leavetype', verbose_name='leave type')),
            ],
            options={
                'verbose_name': 'leave',
                'verbose_name_plural': 'leaves',
                'ordering': ['-start', 'id'],
            },
        ),
        migrations.CreateModel(
            name='Handover',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('notes', models.TextField(blank=True, max_length=1000, verbose_name='notes')),
                ('colleague', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='leaveapp.employee', verbose_name='covered by')),
                ('leave', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='handover', to='leaveapp.leave')),
            ],
            options={
                'verbose_name': 'handover',
                'verbose_name_plural': 'handovers',
            },
        ),
        migrations.CreateModel(
            name='Comment',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('text', models.TextField(max_length=1000, verbose_name='text')),
                ('at', models.DateTimeField(default=approvals.base.clock.now, verbose_name='time')),
                ('author', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='leaveapp.employee', verbose_name='who')),
                ('leave', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='comments', to='leaveapp.leave')),
            ],
            options={
                'verbose_name': 'comment',
                'verbose_name_plural': 'comments',
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Attachment',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('file', models.FileField(storage=leaveapp.models.attachments.uploads, upload_to=leaveapp.models.attachments.stored_name, verbose_name='file')),
                ('original_name', models.CharField(max_length=255, verbose_name='file name')),
                ('size', models.PositiveIntegerField(verbose_name='size (bytes)')),
                ('uploaded_at', models.DateTimeField(default=approvals.base.clock.now, verbose_name='uploaded')),
                ('uploaded_by', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL, verbose_name='uploaded by')),
                ('leave', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='attachments', to='leaveapp.leave')),
            ],
            options={
                'verbose_name': 'attachment',
                'verbose_name_plural': 'attachments',
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='LeaveEvent',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('created', 'Created'), ('edited', 'Edited'), ('moved', 'Status changed'), ('shortened', 'Shortened'), ('recounted', 'Recounted'), ('converted', 'Converted'), ('handed_over', 'Handover arranged'), ('announced', 'Team told')], max_length=12, verbose_name='event')),
                ('status', models.CharField(choices=[('draft', 'Draft'), ('submitted', 'Submitted'), ('approved', 'Approved'), ('taken', 'Taken'), ('withdrawn', 'Withdrawn'), ('rejected', 'Rejected'), ('cancelled', 'Cancelled')], max_length=10, verbose_name='status')),
                ('hours', models.DecimalField(decimal_places=2, max_digits=7, verbose_name='hours')),
                ('door', models.CharField(choices=[('page', 'Web page'), ('chat', 'Chat'), ('mcp', 'MCP client'), ('api', 'REST API'), ('admin', 'Admin'), ('system', 'System')], max_length=10, verbose_name='door')),
                ('note', models.TextField(blank=True, verbose_name='note')),
                ('at', models.DateTimeField(default=approvals.base.clock.now, verbose_name='time')),
                ('by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL, verbose_name='who')),
                ('leave', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='history', to='leaveapp.leave')),
            ],
            options={
                'verbose_name': 'history entry',
                'verbose_name_plural': 'history',
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='LeaveRule',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('effective_from', models.DateField(verbose_name='in force from')),
                ('accrual', models.CharField(choices=[('seniority', 'By seniority, on each anniversary'), ('pro_rata', 'By seniority, pro rata by calendar year'), ('yearly', 'Each calendar year'), ('monthly', 'Each month'), ('accruing', 'Each calendar year, a twelfth each month'), ('quota', 'A quota that HR opens'), ('per_leave', 'A limit for each leave'), ('unlimited', 'As needed')], max_length=12, verbose_name='granted')),
                ('days', models.DecimalField(decimal_places=2, default=Decimal('0'), max_digits=5, validators=[django.core.validators.MinValueValidator(0)], verbose_name='days')),
                ('is_prorated', models.BooleanField(default=False, verbose_name='pro rata for those who join or leave')),
                ('unused', models.CharField(choices=[('lapse', 'End with their period'), ('pay_out', 'Paid out, unless a deferral is agreed'), ('defer', 'Deferred for one year for everyone, then paid out'), ('carry_over', 'Carried over up to a cap')], default='lapse', max_length=12, verbose_name='unused hours')),
                ('carry_over_days', models.DecimalField(blank=True, decimal_places=2, help_text='Empty means no cap.', max_digits=5, null=True, validators=[django.core.validators.MinValueValidator(0)], verbose_name='carry-over cap (days)')),
                ('pay_percent', models.PositiveSmallIntegerField(default=100, validators=[django.core.validators.MaxValueValidator(100)], verbose_name='pay (%)')),
                ('full_pay_after_months', models.PositiveSmallIntegerField(default=0, verbose_name='months of service needed for that pay')),
                ('early_pay_percent', models.PositiveSmallIntegerField(default=0, validators=[django.core.validators.MaxValueValidator(100)], verbose_name='pay with less service (%)')),
                ('unit_hours', models.DecimalField(decimal_places=2, default=Decimal('0.5'), max_digits=4, validators=[django.core.validators.MinValueValidator(Decimal('0.25'))], verbose_name='unit (hours)')),
                ('counts_calendar_days', models.BooleanField(default=False, verbose_name='counts calendar days')),
                ('needs_proof', models.BooleanField(default=False, verbose_name='proof may be asked for')),
                ('can_be_rejected', models.BooleanField(default=True, verbose_name='can be rejected')),
                ('days_not_counted', models.DecimalField(decimal_places=2, default=Decimal('0'), max_digits=5, verbose_name='days a year that do not count toward it')),
                ('note_en', models.TextField(blank=True, verbose_name='note in English')),
                ('note_zh', models.TextField(blank=True, verbose_name='note in Chinese')),
                ('counts_toward', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='leaveapp.leavetype', verbose_name='also counts toward')),
                ('leave_type', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='rules', to='leaveapp.leavetype', verbose_name='leave type')),
            ],
            options={
                'verbose_name': 'leave rule',
                'verbose_name_plural': 'leave rules',
                'ordering': ['-effective_from'],
            },
        ),
        migrations.CreateModel(
            name='LedgerEntry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('grant', 'Granted'), ('adjust', 'Adjusted'), ('hold', 'Held'), ('release', 'Released'), ('use', 'Used'), ('refund', 'Returned'), ('opening', 'Opening balance'), ('true_up', 'Entitlement changed'), ('carry_out', 'Moved to the next period'), ('carry_in', 'Moved from the period before'), ('payout', 'Paid out'), ('lapse', 'Above the carry-over cap')], max_length=10, verbose_name='kind')),
                ('hours', models.DecimalField(decimal_places=2, max_digits=7, verbose_name='hours')),
                ('note', models.TextField(blank=True, verbose_name='note')),
                ('at', models.DateTimeField(default=approvals.base.clock.now, verbose_name='time')),
                ('by', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL, verbose_name='who')),
                ('grant', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='entries', to='leaveapp.grant', verbose_name='grant')),
                ('leave', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='entries', to='leaveapp.leave')),
            ],
            options={
                'verbose_name': 'ledger entry',
                'verbose_name_plural': 'ledger',
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Mail',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('to', models.EmailField(max_length=254, verbose_name='to')),
                ('subject', models.TextField(verbose_name='subject line')),
                ('body', models.TextField(verbose_name='text')),
                ('created_at', models.DateTimeField(default=approvals.base.clock.now, verbose_name='created')),
                ('sent_at', models.DateTimeField(blank=True, null=True, verbose_name='sent')),
                ('try_after', models.DateTimeField(default=django.utils.timezone.now, verbose_name='next try')),
                ('attempts', models.PositiveSmallIntegerField(default=0, verbose_name='attempts')),
                ('error', models.TextField(blank=True, verbose_name='last error')),
            ],
            options={
                'verbose_name': 'mail',
                'verbose_name_plural': 'outbox',
                'ordering': ['-id'],
                'indexes': [models.Index(condition=models.Q(('sent_at', None)), fields=['try_after'], name='unsent_mail')],
            },
        ),
        migrations.CreateModel(
            name='OpeningBalance',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('on', models.DateField(verbose_name='date')),
                ('hours', models.DecimalField(decimal_places=2, max_digits=7, verbose_name='hours')),
                ('deferred_hours', models.DecimalField(decimal_places=2, max_digits=7, verbose_name='deferred hours')),
                ('employee', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='leaveapp.employee', verbose_name='employee')),
                ('leave_type', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='leaveapp.leavetype', verbose_name='leave type')),
            ],
            options={
                'verbose_name': 'opening balance',
                'verbose_name_plural': 'opening balances',
            },
        ),
        migrations.CreateModel(
            name='Operation',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('fingerprint', models.CharField(max_length=64, verbose_name='fingerprint')),
                ('tool', models.CharField(max_length=50, verbose_name='tool')),
                ('result', models.JSONField(default=dict, verbose_name='outcome')),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now, verbose_name='created')),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL, verbose_name='account')),
            ],
            options={
                'verbose_name': 'keyed operation',
                'verbose_name_plural': 'keyed operations',
            },
        ),
        migrations.CreateModel(
            name='Recount',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('first_day', models.DateField(verbose_name='first day')),
                ('last_day', models.DateField(verbose_name='last day')),
                ('cause', models.CharField(max_length=200, verbose_name='cause')),
                ('by', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL, verbose_name='who')),
                ('leave', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='leaveapp.leave')),
            ],
            options={
                'verbose_name': 'waiting recount',
                'verbose_name_plural': 'waiting recounts',
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Company',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=100, verbose_name='name')),
                ('country', models.CharField(default='TW', max_length=2, validators=[leaveapp.models.company.validate_country], verbose_name='country')),
                ('subdivision', models.CharField(blank=True, help_text='For regional holidays, such as BY in DE.', max_length=30, verbose_name='state or region')),
                ('time_zone', models.CharField(default='Asia/Taipei', max_length=50, validators=[leaveapp.models.company.validate_time_zone], verbose_name='time zone')),
                ('long_leave_hours', models.DecimalField(decimal_places=2, default=Decimal('40'), max_digits=6, validators=[django.core.validators.MinValueValidator(0)], verbose_name='second approval above (hours)')),
                ('away_warning_percent', models.PositiveSmallIntegerField(default=50, help_text='100 turns the warning off.', validators=[django.core.validators.MaxValueValidator(100)], verbose_name='warn above (% of the team away)')),
                ('language', models.CharField(choices=[('en', 'English'), ('zh-hant', '繁體中文')], default='en', help_text='For people who have not chosen a language.', max_length=10, verbose_name='language of mail')),
                ('tracked_since', models.DateField(blank=True, help_text='Periods that ended before this day are never deferred or paid out. Empty means today.', verbose_name='tracked since')),
                ('policy_revision', models.PositiveIntegerField(default=0, editable=False)),
                ('is_demo', models.BooleanField(default=False, editable=False, verbose_name='demo')),
                ('schedule', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to='leaveapp.schedule', verbose_name='usual schedule')),
            ],
            options={
                'verbose_name': 'company',
                'verbose_name_plural': 'company',
            },
        ),
        migrations.CreateModel(
            name='ScheduleChange',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('since', models.DateField(verbose_name='from')),
                ('employee', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='schedule_changes', to='leaveapp.employee', verbose_name='employee')),
                ('schedule', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to='leaveapp.schedule', verbose_name='schedule')),
            ],
            options={
                'verbose_name': 'personal schedule',
                'verbose_name_plural': 'personal schedules',
                'ordering': ['since'],
            },
        ),
        migrations.CreateModel(
            name='SeniorityStep',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('months', models.PositiveSmallIntegerField(verbose_name='months of service')),
                ('days', models.DecimalField(decimal_places=2, max_digits=5, validators=[django.core.validators.MinValueValidator(0)], verbose_name='days')),
                ('rule', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='steps', to='leaveapp.leaverule')),
            ],
            options={
                'verbose_name': 'seniority step',
                'verbose_name_plural': 'seniority steps',
                'ordering': ['months'],
            },
        ),
        migrations.CreateModel(
            name='Token',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=100, verbose_name='name')),
                ('digest', models.CharField(editable=False, max_length=64, unique=True)),
                ('may_write', models.BooleanField(default=True, verbose_name='may write')),
                ('may_approve', models.BooleanField(default=False, verbose_name='may approve')),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now, verbose_name='created')),
                ('expires_at', models.DateTimeField(verbose_name='expires')),
                ('revoked_at', models.DateTimeField(blank=True, null=True, verbose_name='revoked')),
                ('last_used_at', models.DateTimeField(blank=True, null=True, verbose_name='last used')),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL, verbose_name='account')),
            ],
            options={
                'verbose_name': 'token',
                'verbose_name_plural': 'tokens',
                'ordering': ['-id'],
            },
        ),
        migrations.CreateModel(
            name='Delegation',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('first_day', models.DateField(verbose_name='first day')),
                ('last_day', models.DateField(verbose_name='last day')),
                ('delegate', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='leaveapp.employee', verbose_name='delegate')),
                ('manager', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='delegations', to='leaveapp.employee', verbose_name='manager')),
            ],
            options={
                'verbose_name': 'delegation',
                'verbose_name_plural': 'delegations',
                'constraints': [models.CheckConstraint(condition=models.Q(('last_day__gte', models.F('first_day'))), name='delegation_ends_after_it_starts', violation_error_message='The end is before the start. Check the dates.'), models.CheckConstraint(condition=models.Q(('manager', models.F('delegate')), _negated=True), name='delegate_is_someone_else', violation_error_message='Choose someone else as the delegate.')],
            },
        ),
        migrations.AddConstraint(
            model_name='leaverule',
            constraint=models.UniqueConstraint(fields=('leave_type', 'effective_from'), name='one_rule_a_day'),
        ),
        migrations.AddIndex(
            model_name='leave',
            index=models.Index(fields=['employee', 'start'], name='leaveapp_le_employe_407061_idx'),
        ),
        migrations.AddIndex(
            model_name='leave',
            index=models.Index(fields=['status', 'end'], name='leaveapp_le_status_870be7_idx'),
        ),
        migrations.AddConstraint(
            model_name='leave',
            constraint=models.CheckConstraint(condition=models.Q(('end__gt', models.F('start'))), name='leave_has_length'),
        ),
        migrations.AddConstraint(
            model_name='grant',
            constraint=models.UniqueConstraint(fields=('employee', 'leave_type', 'key'), name='granted_once'),
        ),
        migrations.AddIndex(
            model_name='ledgerentry',
            index=models.Index(condition=models.Q(('kind', 'payout')), fields=['at'], name='payouts'),
        ),
        migrations.AddConstraint(
            model_name='openingbalance',
            constraint=models.UniqueConstraint(fields=('employee', 'leave_type'), name='one_opening_balance'),
        ),
        migrations.AddConstraint(
            model_name='operation',
            constraint=models.UniqueConstraint(fields=('user', 'fingerprint'), name='one_operation_a_key'),
        ),
        migrations.AddConstraint(
            model_name='schedulechange',
            constraint=models.UniqueConstraint(fields=('employee', 'since'), name='one_schedule_a_day'),
        ),
        migrations.AddConstraint(
            model_name='senioritystep',
            constraint=models.UniqueConstraint(fields=('rule', 'months'), name='one_step_a_month'),
        ),
    ]
