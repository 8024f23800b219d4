local id, token, serial, seconds, tried, in_doubt, tokens = unpack(ARGV, 2)
local talk = shard .. 'talk:' .. id

if not holds(id, token, serial) then return 'lease lost' end
call('HSET', talk, 'until', now + seconds, 'doubt', in_doubt)
call('HDEL', talk, 'token', 'serial')
if tried == '0' then call('HINCRBY', talk, 'tries', -1) end
spend(id, tokens)
wake(id)
