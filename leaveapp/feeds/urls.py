from django.urls import path

from leaveapp.pages import feeds

urlpatterns = [
    path("calendar/feeds/", feeds.manage, name="feeds"),
    path("calendar/feeds/<int:feed_id>/revoke/", feeds.revoke, name="revoke-feed"),
    path("feeds/<slug:secret>.ics", feeds.feed, name="feed"),
]
