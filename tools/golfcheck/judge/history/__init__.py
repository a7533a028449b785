"""Earlier versions of answers, read from git and judged by today's cases."""
