"""A stock OpenEnv server whose environment does nothing: idle_openenv_server.py PORT KIND.

OpenEnv runs a `plain` environment's steps in threads, and an `async` one's in its event loop.
"""

import sys

import uvicorn
from openenv.core.env_server import Action, Environment, Observation, State, create_fastapi_app


class Edit(Action):
    element_id: int = 0
    action: str = "NO_OP"
    param: str = "NONE"
    magnitude: str = "MEDIUM"


class Idle(Environment):
    SUPPORTS_CONCURRENT_SESSIONS = True

    def reset(self, **_):
        return Observation()

    def step(self, action, **_):
        return Observation()

    @property
    def state(self):
        return State()


class AsyncIdle(Idle):
    async def step_async(self, action, **_):
        return Observation()


if __name__ == "__main__":
    environment = {"plain": Idle, "async": AsyncIdle}[sys.argv[2]]
    app = create_fastapi_app(environment, Edit, Observation, max_concurrent_envs=1024)
    uvicorn.run(app, host="127.0.0.1", port=int(sys.argv[1]), log_level="critical")
