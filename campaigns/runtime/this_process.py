"""Running jobs in the caller's own process, for work that cannot be sent to another."""

from campaigns.runtime.errors import for_users
from campaigns.runtime.jobs import Answer, Job, R, Workers, runner


class ThisProcess(Workers):
    """Runs each job in the thread that asks for it."""

    width = 1

    def run(self, job: Job[R], answer: Answer | None = None) -> R:
        token = runner.set(answer) if answer else None
        try:
            return job.run()
        except Exception as error:
            raise for_users(error) from None
        finally:
            if token:
                runner.reset(token)

    def close(self) -> None:
        """Do nothing. There is no process to kill: Ctrl-C is raised in the job itself."""
