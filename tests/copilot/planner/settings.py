from tests.server_settings import *  # noqa: F403

INSTALLED_APPS += ["tests.copilot.planner.scripted_engine.ScriptedEngineConfig"]  # noqa: F405
