release: questlog migrate
web: gunicorn "web.app:create_app()" --worker-class gevent --worker-connections 4000 --graceful-timeout 3 --bind ${QUESTLOG_BIND:-0.0.0.0}:${PORT:-8000}
worker: questlog worker
