from django.urls import path

from copilot.chat import history_pages, views

urlpatterns = [
    path("chat/", views.latest, name="chat"),
    path("chat/new/", views.new, name="new-conversation"),
    path("chat/model/", views.model_notice, name="model-notice"),
    path("chat/<uuid:conversation_id>/", views.conversation, name="conversation"),
    path("chat/history/", history_pages.history, name="chat-history"),
    path("chat/delete/", history_pages.delete, name="delete-chats"),
    path("chat/<uuid:conversation_id>/delete/", history_pages.delete, name="delete-chat"),
    path("chat/turns/<int:turn_id>/stop/", views.stop, name="stop-turn"),
    path("chat/turns/<int:turn_id>/rate/", views.rate, name="rate-turn"),
]
