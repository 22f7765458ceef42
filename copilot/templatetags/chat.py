from django import template

from copilot.backends.choice import configured
from copilot.backends.local import loading

register = template.Library()


@register.simple_tag
def model_in_use() -> dict[str, str]:
    choice = configured()
    return {"name": str(choice), "phase": loading.state().phase if choice.is_local else ""}
