"""The models: one in this process, or one behind vLLM, Ollama, OpenAI or Gemini."""
