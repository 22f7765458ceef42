from django.urls import path

from approvals.web import api, views

urlpatterns = [
    path("approvals/", views.inbox, name="inbox"),
    path("approvals/asked/", views.asked, name="approvals-asked"),
    path("approvals/history/", views.history, name="approvals-history"),
    path("approvals/accept/", views.accept_many, name="accept-many"),
    path("approvals/<slug:approval_id>/", views.detail, name="approval"),
    path("approvals/<slug:approval_id>/answer/", views.answer, name="answer"),
    path("approvals/<slug:approval_id>/correct/", views.correct, name="correct"),
    path("api/approvals/", api.list_approvals),
    path("api/approvals/<slug:approval_id>/", api.get_approval),
    path("api/approvals/<slug:approval_id>/answer/", api.answer),
]
