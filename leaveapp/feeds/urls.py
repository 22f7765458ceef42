from django.urls import path

from leaveapp.feeds import pages

urlpatterns = [
    path("calendar/feeds/", pages.manage, name="feeds"),
    path("calendar/feeds/<int:feed_id>/revoke/", pages.revoke, name="revoke-feed"),
    path("feeds/<slug:secret>.ics", pages.feed, name="feed"),
]
