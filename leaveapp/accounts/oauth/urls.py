from django.urls import include, path
from oauth2_provider import views

from leaveapp.accounts.oauth import provider

# The toolkit finds these by its own names.
oauth = [
    path(".well-known/oauth-authorization-server", provider.ServerMetadata.as_view(), name="oauth-server-metadata"),
    path(".well-known/oauth-protected-resource", provider.ResourceMetadata.as_view()),
    path(".well-known/oauth-protected-resource/mcp", provider.ResourceMetadata.as_view(), {"resource_path": "/mcp"}),
    path("oauth/authorize/", provider.Consent.as_view(), name="authorize"),
    path("oauth/token/", views.TokenView.as_view(), name="token"),
    path("oauth/revoke/", views.RevokeTokenView.as_view(), name="revoke-token"),
    path("oauth/register/", provider.Registration.as_view(), name="dcr-register"),
    path(
        "oauth/register/<str:client_id>/",
        # No PUT: it would change the redirect URIs without the checks of `Registration`.
        views.DynamicClientRegistrationManagementView.as_view(http_method_names=["get", "delete"]),
        name="dcr-register-management",
    ),
]

urlpatterns = [path("", include((oauth, "oauth2_provider")))]
