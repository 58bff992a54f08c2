"""State that outlives a request: cached answers, limits and jobs, in Redis or in memory."""
