from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User

from leaveapp import demo
from tests.cast import user


def test_a_reset_works_on_passwords_that_were_hashed_the_way_an_older_django_did(company):
    User.objects.update(password=make_password(demo.PASSWORD, salt="short"))
    demo.reset()
    assert user("amy").check_password(demo.PASSWORD)
