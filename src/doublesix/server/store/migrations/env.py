"""Alembic's entry point. The store runs it, inside one transaction on its own connection."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
context.run_migrations()
