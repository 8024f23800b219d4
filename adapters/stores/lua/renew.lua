local id, token = ARGV[2], ARGV[3]
local talk = shard .. 'talk:' .. id

if call('HGET', talk, 'token') ~= token then return 'lease lost' end
call('HSET', talk, 'until', now + lease_seconds)
call('ZADD', shard .. 'due', 'XX', now + lease_seconds, id)
