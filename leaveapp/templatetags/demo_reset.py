from django import template

from leaveapp import demo

register = template.Library()
register.filter("may_reset_demo", demo.may_reset)
