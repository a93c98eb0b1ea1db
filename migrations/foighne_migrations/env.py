"""Runs migrations on the connection that the server hands over, inside its transaction."""

from alembic import context

from foighne_migrations import VERSION_TABLE

context.configure(
    connection=context.config.attributes["connection"],
    version_table=VERSION_TABLE,
    transactional_ddl=True,
)
with context.begin_transaction():
    context.run_migrations()
