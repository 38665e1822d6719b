"""Stopping a page's scripts without changing how it looks.

They are paused in the debugger. Switching them off would draw every `<noscript>`, and every canvas as its fallback.
"""

import asyncio

from playwright.async_api import CDPSession, Error

_CLEAR_TIMERS = "for (let id = setInterval(() => {}); id > 0; id--) clearInterval(id)"


async def pause_scripts(session: CDPSession) -> None:
    """For good. Calls into the page still run, but no timer, promise or event does, and nothing loads."""
    paused = asyncio.get_running_loop().create_future()
    session.once("Debugger.paused", lambda _event: None if paused.done() else paused.set_result(None))
    try:
        await session.send("Debugger.enable")
    except Error as error:
        # A page in a sandbox has no scripts to pause.
        if "prohibited" in error.message:
            return
        raise
    # This call is what pauses, so it is answered only with an error, when the page closes or moves on.
    pausing = asyncio.create_task(session.send("Runtime.evaluate", {"expression": "debugger"}))
    pausing.add_done_callback(lambda task: task.cancelled() or task.exception())
    await asyncio.wait([paused, pausing], return_when=asyncio.FIRST_COMPLETED)
    if not paused.done():
        pausing.result()


async def end_busy_script(session: CDPSession) -> None:
    """Ends a script that never returns, and the timers that would start it again. Then pauses the rest."""
    await asyncio.gather(session.send("Runtime.terminateExecution"), _switch_scripts(session, on=False))
    await session.send("Runtime.evaluate", {"expression": _CLEAR_TIMERS})
    # The debugger does not start while scripts are off.
    await _switch_scripts(session, on=True)
    await pause_scripts(session)


async def _switch_scripts(session: CDPSession, *, on: bool) -> None:
    await session.send("Emulation.setScriptExecutionDisabled", {"value": not on})
