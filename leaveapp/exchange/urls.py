from django.contrib import admin
from django.urls import path
from django.views.generic import RedirectView

_employees = admin.site.admin_view(RedirectView.as_view(pattern_name="admin:leaveapp_employee_changelist"))

urlpatterns = [
    path("admin/import/people/", _employees, name="import-people"),
    path("admin/import/balances/", _employees, name="import-balances"),
    path("admin/import/leaves/", _employees, name="import-leaves"),
    path("payroll/", _employees, name="payroll"),
    path("report/", _employees, name="report"),
]
