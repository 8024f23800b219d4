local first = tonumber(call('ZRANGE', shard .. 'due', 0, 0, 'WITHSCORES')[2]) or now

return {
  call('ZCARD', shard .. 'due'),
  tostring(math.max(0, now - first)),
  call('ZCARD', shard .. 'leads-due'),
  call('ZCARD', shard .. 'failures'),
}
