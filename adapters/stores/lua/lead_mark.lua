local reference, token, destination, mark, failure_id, failure = unpack(ARGV, 2)
local lead = shard .. 'lead:' .. reference

if call('HGET', lead, 'token') ~= token then return 'lease lost' end
call('HSET', lead, 'to:' .. destination, mark)
if failure_id then set_aside(failure_id, failure) end
