"""The engine's process and its queue. The rest of the server knows only these names."""

from doublesix.server.workers.pool import EngineCrash, Workers
from doublesix.server.workers.process import bot_move
from doublesix.server.workers.queue import Demand, Priority

__all__ = ["Demand", "EngineCrash", "Priority", "Workers", "bot_move"]
